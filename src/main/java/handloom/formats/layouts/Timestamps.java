package handloom.formats.layouts;

import handloom.BadInputException;
import handloom.formats.text.Names;
import handloom.formats.text.Numbers;
import handloom.formats.text.Tables;
import handloom.formats.text.TextFiles;
import handloom.recording.Clock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The times of a camera's pictures, from a file beside them. They outrank the times in a video or the numbers in names. */
final class Timestamps {
    private static final String SHARED = "timestamps.csv";

    private static final int LOST_AT_END = 8;

    private Timestamps() {}

    /** Empty if the camera has no such file. */
    static Optional<Clock> of(Path footage, String camera, int pictures) {
        List<Path> own = new ArrayList<>();
        Stream.of("_timestamps.csv", "_timestamps.txt", ".timestamps.csv", ".timestamps.txt", "_times.txt", "_ts.txt")
                .forEach(ending -> own.add(footage.resolveSibling(camera + ending)));
        Stream.of(SHARED, "timestamps.txt", "times.txt", "data.csv").forEach(name -> own.add(footage.resolve(name)));
        Stream.of(".csv", ".txt")
                .forEach(ending -> own.add(footage.resolveSibling("timestamps").resolve(camera + ending)));
        for (Path file : own) {
            if (Files.isRegularFile(file)) {
                double[] stamps = column(file);
                // Matroska stays playable when its recorder is killed, but loses the pictures that were still on their
                // way.
                boolean killed = Names.ending(footage).equals("mkv")
                        && stamps.length > pictures
                        && stamps.length <= pictures + LOST_AT_END;
                return Optional.of(clock(file, killed ? Arrays.copyOf(stamps, pictures) : stamps, pictures));
            }
        }
        // A file that only shares the camera's name may be anything, so it counts only if it fits.
        for (String ending : List.of(".csv", ".txt", ".timestamps", ".pts")) {
            Path file = footage.resolveSibling(camera + ending);
            double[] stamps = Files.isRegularFile(file) ? column(file) : new double[0];
            if (stamps.length == pictures && rising(stamps)) {
                return Optional.of(clock(file, stamps, pictures));
            }
        }
        return caliscope(footage.resolveSibling(SHARED), camera, pictures);
    }

    /** One table for all cameras, by their numbers. */
    private static Optional<Clock> caliscope(Path file, String camera, int pictures) {
        if (!Files.isRegularFile(file)
                || !TextFiles.read(file, 256).toLowerCase(Locale.ROOT).contains("cam_id")) {
            return Optional.empty();
        }
        DoubleStream.Builder stamps = DoubleStream.builder();
        Tables.read(file, List.of("cam_id", "frame_time"), row -> {
            if (row.count("cam_id") == Names.cameraNumber(camera)) {
                stamps.add(row.number("frame_time"));
            }
        });
        return Optional.of(clock(file, stamps.build().sorted().toArray(), pictures));
    }

    private static Clock clock(Path file, double[] stamps, int pictures) {
        if (stamps.length != pictures) {
            throw new BadInputException(file, "has " + stamps.length + " timestamps for " + pictures + " pictures");
        }
        for (int i = 0; i < stamps.length; i++) {
            if (Double.isNaN(stamps[i]) || (i > 0 && stamps[i] <= stamps[i - 1])) {
                throw new BadInputException(
                        file,
                        "timestamp " + (i + 1)
                                + (Double.isNaN(stamps[i])
                                        ? " is not a plain number"
                                        : " is no later than the one before"));
            }
        }
        // Whole numbers that go up by one count frames, not seconds.
        Clock numbers = new Clock(stamps, Clock.Kind.SHARED_NUMBERS);
        return numbers.period() == 1 && Arrays.stream(stamps).allMatch(stamp -> stamp % 1 == 0)
                ? numbers
                : Clock.ofTimestamps(stamps);
    }

    static boolean rising(double[] values) {
        return IntStream.range(1, values.length).allMatch(i -> values[i] > values[i - 1]);
    }

    /** The column headed as a time; with no such header, the first that is not a count of frames. */
    private static double[] column(Path file) {
        List<String> lines = TextFiles.read(file, 256)
                .lines()
                .map(line -> line.replace("\"", "").strip())
                .filter(line -> !line.matches("[\\s,;]*"))
                .toList();
        String last = lines.isEmpty() ? "" : lines.getLast();
        String separator = last.contains(";")
                ? ";"
                : last.contains("\t") ? "\t" : last.contains(",") && !hasDecimalCommas(lines) ? "," : "\\s+";
        int named = -1;
        List<double[]> rows = new ArrayList<>();
        for (String line : lines) {
            String[] cells = line.split(separator, -1);
            double[] row = Arrays.stream(cells)
                    .mapToDouble(cell -> Numbers.parse(cell.strip().replace(',', '.')))
                    .toArray();
            if (!line.startsWith("#") && !Arrays.stream(row).allMatch(Double::isNaN)) {
                rows.add(row);
            } else if (rows.isEmpty() && !separator.equals("\\s+")) {
                named = IntStream.range(0, cells.length)
                        .filter(i -> cells[i].matches("(?i).*(time|pts).*"))
                        .findFirst()
                        .orElse(-1);
            }
        }
        double[] first = column(rows, Math.max(0, named));
        boolean counts = IntStream.range(1, first.length).allMatch(i -> first[i] - first[i - 1] == 1);
        double[] second = column(rows, 1);
        return named < 0 && (counts || !rising(first)) && second.length > 1 && rising(second) ? second : first;
    }

    private static double[] column(List<double[]> rows, int position) {
        return rows.stream()
                .mapToDouble(row -> position < row.length ? row[position] : Double.NaN)
                .toArray();
    }

    /** One column such as 0,033 and 0,067: what stands before the comma repeats, which a count of frames never does. */
    private static boolean hasDecimalCommas(List<String> lines) {
        List<String> wholes = lines.stream()
                .filter(line -> line.matches("\\d+,\\d+"))
                .map(line -> line.substring(0, line.indexOf(',')))
                .toList();
        return Set.copyOf(wholes).size() < wholes.size();
    }
}

package handloom.formats.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the names of files and cameras say. */
public final class Names {
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern GAP = Pattern.compile("[^\\p{L}\\p{N}]+");

    /** Numbers go by their value, so that 999 comes before 1004. */
    public static final Comparator<String> NATURAL =
            Comparator.comparing(Names::sortKey).thenComparing(Comparator.naturalOrder());

    private Names() {}

    /** In lower case, without the dot. */
    public static String ending(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.lastIndexOf('.') < 0
                ? ""
                : name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    /** The name without its ending. */
    public static String stem(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.lastIndexOf('.') <= 0 ? name : name.substring(0, name.lastIndexOf('.'));
    }

    /** Lower-case words with a space on each side of each: {@code trial-camA} gives " trial cam a ". */
    public static String words(String name) {
        String spaced = CAMEL_HUMP.matcher(name).replaceAll(" ").toLowerCase(Locale.ROOT);
        return GAP.matcher(" " + spaced + " ").replaceAll(" ");
    }

    /** The name of the folder that holds a file. */
    public static String folder(Path file) {
        Path parent = file.toAbsolutePath().normalize().getParent();
        return parent == null ? "" : String.valueOf(parent.getFileName());
    }

    /** The value of the last run of digits, or -1. */
    public static long lastNumber(String name) {
        double last = -1;
        for (Matcher digits = DIGITS.matcher(name); digits.find(); ) {
            last = Double.parseDouble(digits.group());
        }
        return (long) last;
    }

    /** The number after "cam" if there is one, as in {@code cam2_take5}; else the last. */
    public static long cameraNumber(String name) {
        return lastNumber(name.replaceFirst("(?i)(cam(era)?[-_ ]?\\d+).*", "$1"));
    }

    /** The entries of a folder in natural order, without hidden ones such as {@code ._cam0.mp4}. */
    public static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().matches("\\..*|__MACOSX|@eaDir"))
                    .map(entry -> Map.entry(sortKey(entry.getFileName().toString()), entry))
                    .sorted(Map.Entry.<String, Path>comparingByKey().thenComparing(Map.Entry.comparingByValue()))
                    .map(Map.Entry::getValue)
                    .toList();
        } catch (IOException e) {
            throw TextFiles.failure(folder, e);
        }
    }

    private static String sortKey(String name) {
        return DIGITS.matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(digits -> "0".repeat(Math.max(0, 24 - digits.group().length())) + digits.group());
    }
}

package handloom.formats.layouts;

import handloom.formats.text.Names;
import handloom.image.Image;
import handloom.recording.Images;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells a folder of unrelated photographs from the frames of a film. Names cannot: cameras number both alike. */
final class Stills {
    private static final int PAIRS = 7;
    private static final int GRID = 12;

    /** Neighbouring frames of a film correlate far better than this, even in fast motion. */
    private static final double ALIKE = 0.7;

    private Stills() {}

    static boolean areUnrelated(List<Path> images) {
        if (images.size() < 2) {
            return false;
        }
        if (images.stream()
                        .map(image -> Names.stem(image).replaceAll("\\d+", "0"))
                        .distinct()
                        .count()
                > (images.size() + 2) / 2) {
            return true;
        }
        int pairs = Math.min(PAIRS, images.size() - 1);
        int alike = 0;
        Set<List<Integer>> sizes = new HashSet<>();
        for (int pair = 0; pair < pairs; pair++) {
            int at = pair * (images.size() - 1) / pairs;
            Image first = Images.read(images.get(at));
            Image second = Images.read(images.get(at + 1));
            Stream.of(first, second).forEach(image -> sizes.add(List.of(image.width(), image.height())));
            alike += correlation(thumbnail(first), thumbnail(second)) > ALIKE ? 1 : 0;
        }
        return sizes.size() > 1 || 2 * alike <= pairs;
    }

    /** Mean brightness on a coarse grid, less its own mean. */
    private static double[] thumbnail(Image image) {
        double[] cells = new double[GRID * GRID];
        int samples = 8 * GRID;
        for (int y = 0; y < samples; y++) {
            for (int x = 0; x < samples; x++) {
                cells[y / 8 * GRID + x / 8] +=
                        image.value(x * image.width() / samples, y * image.height() / samples, 1) / 64.0;
            }
        }
        double mean = Arrays.stream(cells).average().orElseThrow();
        return Arrays.stream(cells).map(cell -> cell - mean).toArray();
    }

    /** The added constant makes two blank images alike. */
    private static double correlation(double[] a, double[] b) {
        return (dot(a, b) + a.length) / Math.sqrt((dot(a, a) + a.length) * (dot(b, b) + a.length));
    }

    private static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}

package handloom.inference;

import handloom.image.Image;
import handloom.image.Planes;
import handloom.image.Raster;
import java.util.Arrays;

/** How a frame looks to DetNet: grey, and scaled to fit in the top left of a fixed size. Training sets use the same code. */
public final class DetNetFrames {
    public static final int WIDTH = 416;
    public static final int HEIGHT = 320;

    private static final int MAX_SAMPLES_ACROSS = 3;

    private DetNetFrames() {}

    /** How many of the frame's pixels make one of the network's, each way. */
    public static double step(int width, int height) {
        return Math.max((double) width / WIDTH, (double) height / HEIGHT);
    }

    public static Image shrink(Raster frame) {
        return frame instanceof Planes planes
                ? planes.colouring().toGrey(shrunk(planes.luma()))
                : shrunk((Image) frame);
    }

    private static Image shrunk(Image frame) {
        double step = step(frame.width(), frame.height());
        int across = (int) Math.min(MAX_SAMPLES_ACROSS, Math.ceil(step));
        int[] columns = taps(frame.width(), step, across);
        int[] rows = taps(frame.height(), step, across);
        Image small = Image.blank(WIDTH, HEIGHT, 1);
        int[] sums = new int[frame.width()];
        for (int y = 0; y < rows.length / across; y++) {
            Arrays.fill(sums, 0);
            for (int row = y * across; row < (y + 1) * across; row++) {
                frame.addGreyRow(rows[row], sums);
            }
            putRow(sums, columns, across, small.pixels(), y * WIDTH);
        }
        return small;
    }

    private static void putRow(int[] sums, int[] columns, int across, byte[] pixels, int first) {
        // For sums this small, the product's high bits are the exact quotient.
        int inverse = (1 << 16) / (across * across) + 1;
        for (int i = 0, x = first; i < columns.length; x++) {
            int sum = 0;
            for (int end = i + across; i < end; i++) {
                sum += sums[columns[i]];
            }
            pixels[x] = (byte) ((sum * inverse) >> 16);
        }
    }

    /** The frame's columns or rows that make each of the network's, {@code across} in turn. */
    private static int[] taps(int size, double step, int across) {
        int[] taps = new int[(int) Math.round(size / step) * across];
        Arrays.setAll(taps, i -> Math.min(size - 1, (int) ((i + 0.5) * step / across)));
        return taps;
    }
}

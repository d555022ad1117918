package handloom.calibration;

import handloom.geometry.Intrinsics;
import handloom.geometry.Vec2;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Where in a camera's picture points were seen.
 *
 * @param counts points in each cell of a grid, row by row
 */
public record PictureCoverage(int[] counts) {
    public static final int COLUMNS = 8;
    public static final int ROWS = 6;

    public static PictureCoverage of(Intrinsics size, Stream<Vec2> pixels) {
        int[] counts = new int[COLUMNS * ROWS];
        pixels.filter(size.bounds()::contains)
                .forEach(pixel -> counts[
                        ((int) (pixel.y() * ROWS / size.height())) * COLUMNS
                                + (int) (pixel.x() * COLUMNS / size.width())]++);
        return new PictureCoverage(counts);
    }

    /** The share of cells that hold a point. */
    public double share() {
        return (double) Arrays.stream(counts).filter(count -> count > 0).count() / counts.length;
    }
}

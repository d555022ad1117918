package handloom.image;

import handloom.geometry.Box;
import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Resamples a view through a crop camera. The lens is evaluated on a coarse grid and interpolated between. Where the
 * crop shrinks the picture, several of its pixels are averaged; elsewhere samples are bilinear. What the camera does
 * not see is black.
 */
public final class CropSampler {

    private static final int CELLS = 8;

    // A bilinear sample spans two pixels, so it serves until the samples stand a little further apart than that.
    private static final double BILINEAR_UP_TO = 2.5;
    private static final int WIDEST_MEAN = 12;
    private static final int CACHE_LINE = 64;

    // In pixels from the picture's corner, which halve with the colour planes.
    private final @Nullable Vec2[] grid = new Vec2[(CELLS + 1) * (CELLS + 1)];
    private final Line line = new Line();
    private final Box covered;

    // Stored so that the compiler keeps the reads.
    @SuppressWarnings("unused")
    private int touched;

    private CropSampler(View view, CropCamera crop, boolean mirrored) {
        for (int i = 0; i < grid.length; i++) {
            double across = i % (CELLS + 1) / (double) CELLS;
            int row = i / (CELLS + 1);
            Vec2 place = new Vec2(mirrored ? 1 - across : across, row / (double) CELLS);
            Vec2 pixel = view.camera().project(crop.ray(place).at(1000));
            grid[i] = pixel == null ? null : pixel.plus(new Vec2(0.5, 0.5));
        }
        List<Vec2> seen = Arrays.stream(grid).filter(Objects::nonNull).toList();
        covered = seen.isEmpty() ? new Box(0, 0, 0, 0) : Box.around(seen);
    }

    /**
     * The crop as a square image.
     *
     * @param colour false for grey even from a colour view
     * @param mirrored true to flip it left to right
     */
    public static Image sample(View view, CropCamera crop, int size, boolean colour, boolean mirrored) {
        CropSampler sampler = new CropSampler(view, crop, mirrored);
        if (view.raster() instanceof Planes planes) {
            Image grey = planes.colouring().toGrey(sampler.fill(Image.blank(size, size, 1), planes.luma(), 1));
            return colour
                    ? planes.colouring()
                            .toColour(
                                    grey,
                                    sampler.difference(planes.blue(), size),
                                    sampler.difference(planes.red(), size))
                    : grey;
        }
        Image image = (Image) view.raster();
        return sampler.fill(Image.blank(size, size, colour ? image.channels() : 1), image, 1);
    }

    private Image difference(Image plane, int cropSize) {
        Image target = Image.blank((cropSize + 1) / 2, (cropSize + 1) / 2, 1);
        Arrays.fill(target.pixels(), (byte) Colouring.NEUTRAL);
        return fill(target, plane, 0.5);
    }

    /** Takes the size of the source's pixel grid against the camera's. */
    private Image fill(Image target, Image source, double scale) {
        LineSampler sampler = source.channels() == 1 ? new GreySampler(source, target) : new RgbSampler(source, target);
        boolean roomy = Math.min(source.width(), source.height()) >= WIDEST_MEAN;
        fetch(source, scale);
        for (int cell = 0; cell < CELLS * CELLS; cell++) {
            fillCell(sampler, target.width(), cell % CELLS, cell / CELLS, scale, roomy);
        }
        return target;
    }

    /** Touches what the crop covers, row by row, which brings it into this core's cache far sooner than sampling does. */
    private void fetch(Image source, double scale) {
        int rowBytes = source.width() * source.channels();
        int left = source.channels() * (int) Math.max(0, covered.x0() * scale);
        int right = source.channels() * (int) Math.min(source.width(), covered.x1() * scale);
        int bottom = (int) Math.min(source.height(), covered.y1() * scale);
        int sum = 0;
        for (int y = (int) Math.max(0, covered.y0() * scale); y < bottom; y++) {
            for (int x = left; x < right; x += CACHE_LINE) {
                sum += source.pixels()[y * rowBytes + x];
            }
        }
        touched = sum;
    }

    private void fillCell(LineSampler sampler, int size, int column, int row, double scale, boolean roomy) {
        int corner = row * (CELLS + 1) + column;
        Vec2 topLeft = grid[corner];
        Vec2 topRight = grid[corner + 1];
        Vec2 bottomLeft = grid[corner + CELLS + 1];
        Vec2 bottomRight = grid[corner + CELLS + 2];
        if (topLeft == null || topRight == null || bottomLeft == null || bottomRight == null) {
            return;
        }
        double perPixel = (double) CELLS / size;
        int left = column * size / CELLS;
        double offset = (left + 0.5) * perPixel - column;
        double shrink = Math.max(topLeft.distance(topRight), topLeft.distance(bottomLeft)) * scale * perPixel;
        int side = shrink < BILINEAR_UP_TO || !roomy ? 0 : (int) Math.min(WIDEST_MEAN, shrink + 0.5);
        line.count = (column + 1) * size / CELLS - left;
        for (int y = row * size / CELLS; y < (row + 1) * size / CELLS; y++) {
            double share = (y + 0.5) * perPixel - row;
            double leftX = topLeft.x() + share * (bottomLeft.x() - topLeft.x());
            double leftY = topLeft.y() + share * (bottomLeft.y() - topLeft.y());
            double spanX = topRight.x() + share * (bottomRight.x() - topRight.x()) - leftX;
            double spanY = topRight.y() + share * (bottomRight.y() - topRight.y()) - leftY;
            line.x = fixed((leftX + offset * spanX) * scale - 0.5);
            line.y = fixed((leftY + offset * spanY) * scale - 0.5);
            line.stepX = fixed(spanX * perPixel * scale);
            line.stepY = fixed(spanY * perPixel * scale);
            line.firstPixel = y * size + left;
            if (side == 0) {
                sampler.bilinear(line);
            } else {
                sampler.mean(line, side);
            }
        }
    }

    private static long fixed(double pixels) {
        return (long) (pixels * 65536);
    }
}

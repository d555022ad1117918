package handloom.image;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.MutableVec3;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.Arrays;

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

    // In pixels from the picture's corner, which halve with the colour planes. NaN where the lens sees nothing.
    private final double[] gridX = new double[(CELLS + 1) * (CELLS + 1)];
    private final double[] gridY = new double[gridX.length];
    private final MutableVec3 node = new MutableVec3();
    private final Line line = new Line();
    private final int size;
    private final Scratch grey = new Scratch();
    private final Scratch blue = new Scratch();
    private final Scratch red = new Scratch();
    private final Scratch coloured = new Scratch();
    private Box covered = new Box(0, 0, 0, 0);

    // Stored so that the compiler keeps the reads.
    @SuppressWarnings("unused")
    private int touched;

    /** Makes one crop of this size after another in the same memory, for one thread at a time. */
    public CropSampler(int size) {
        this.size = size;
    }

    /**
     * The crop as a square image, which is valid until the next call.
     *
     * @param colour false for grey even from a colour view
     * @param mirrored true to flip it left to right
     */
    public Image sample(View view, CropCamera crop, boolean colour, boolean mirrored) {
        layGrid(view.camera(), crop, mirrored);
        if (view.raster() instanceof Planes planes) {
            Image levels = planes.colouring().toGrey(fill(even(grey, size, 1, 0), planes.luma(), 1));
            return colour
                    ? planes.colouring()
                            .toColour(levels, difference(planes.blue(), blue), difference(planes.red(), red), coloured)
                    : levels;
        }
        Image image = (Image) view.raster();
        return fill(colour && image.channels() == 3 ? even(coloured, size, 3, 0) : even(grey, size, 1, 0), image, 1);
    }

    private void layGrid(Camera camera, CropCamera crop, boolean mirrored) {
        double left = mirrored ? 1 : 0;
        Vec3 corner = inCamera(camera, crop, left, 0);
        Vec3 across = inCamera(camera, crop, 1 - left, 0).minus(corner);
        Vec3 down = inCamera(camera, crop, left, 1).minus(corner);
        double x0 = Double.MAX_VALUE;
        double y0 = Double.MAX_VALUE;
        double x1 = 0;
        double y1 = 0;
        for (int row = 0, i = 0; row <= CELLS; row++) {
            for (int column = 0; column <= CELLS; column++, i++) {
                node.set(corner).add(down, (double) row / CELLS).add(across, (double) column / CELLS);
                boolean seen = camera.intrinsics().flatten(node);
                gridX[i] = seen ? node.x + 0.5 : Double.NaN;
                gridY[i] = seen ? node.y + 0.5 : Double.NaN;
                if (seen) {
                    x0 = Math.min(x0, gridX[i]);
                    y0 = Math.min(y0, gridY[i]);
                    x1 = Math.max(x1, gridX[i]);
                    y1 = Math.max(y1, gridY[i]);
                }
            }
        }
        covered = new Box(Math.min(x0, x1), Math.min(y0, y1), x1, y1);
    }

    /** The rays through a crop's corners are alike, so at one distance their points lie in a plane, as its pixels do. */
    private static Vec3 inCamera(Camera camera, CropCamera crop, double cornerX, double cornerY) {
        return camera.cameraFromWorld()
                .apply(crop.ray(new Vec2(cornerX, cornerY)).at(1000));
    }

    private Image difference(Image plane, Scratch memory) {
        return fill(even(memory, (size + 1) / 2, 1, Colouring.NEUTRAL), plane, 0.5);
    }

    private static Image even(Scratch memory, int side, int channels, int level) {
        byte[] pixels = memory.apply(side * side * channels);
        Arrays.fill(pixels, (byte) level);
        return new Image(side, side, channels, pixels);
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

    private void fillCell(LineSampler sampler, int width, int column, int row, double scale, boolean roomy) {
        int top = row * (CELLS + 1) + column;
        int bottom = top + CELLS + 1;
        double acrossX = gridX[top + 1] - gridX[top];
        double acrossY = gridY[top + 1] - gridY[top];
        double downX = gridX[bottom] - gridX[top];
        double downY = gridY[bottom] - gridY[top];
        double twistX = gridX[bottom + 1] - gridX[bottom] - acrossX;
        double twistY = gridY[bottom + 1] - gridY[bottom] - acrossY;
        if (Double.isNaN(twistX)) {
            return;
        }
        double perPixel = (double) CELLS / width;
        int left = column * width / CELLS;
        double offset = (left + 0.5) * perPixel - column;
        double shrink = Math.sqrt(Math.max(acrossX * acrossX + acrossY * acrossY, downX * downX + downY * downY))
                * scale
                * perPixel;
        int side = shrink < BILINEAR_UP_TO || !roomy ? 0 : (int) Math.min(WIDEST_MEAN, shrink + 0.5);
        for (int y = row * width / CELLS; y < (row + 1) * width / CELLS; y++) {
            double share = (y + 0.5) * perPixel - row;
            double leftX = gridX[top] + share * downX;
            double leftY = gridY[top] + share * downY;
            double spanX = acrossX + share * twistX;
            double spanY = acrossY + share * twistY;
            line.count = (column + 1) * width / CELLS - left;
            line.x = fixed((leftX + offset * spanX) * scale - 0.5);
            line.y = fixed((leftY + offset * spanY) * scale - 0.5);
            line.stepX = fixed(spanX * perPixel * scale);
            line.stepY = fixed(spanY * perPixel * scale);
            line.firstPixel = y * width + left;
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

package handloom.image;

import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Resamples a view through a crop camera. The lens is evaluated on a coarse grid and interpolated between. Where the
 * crop shrinks the picture, several samples make a pixel. What the camera does not see is black.
 */
public final class CropSampler {
    private static final int CELLS = 8;
    private static final int MAX_SAMPLES_ACROSS = 4;

    private final Image source;
    private final Image target;
    private final boolean mirrored;
    private final @Nullable Vec2[] grid = new Vec2[(CELLS + 1) * (CELLS + 1)];

    private CropSampler(View view, CropCamera crop, Image target, boolean mirrored) {
        this.source = view.image();
        this.target = target;
        this.mirrored = mirrored;
        for (int row = 0; row <= CELLS; row++) {
            for (int column = 0; column <= CELLS; column++) {
                grid[row * (CELLS + 1) + column] = sourcePixel(view, crop, edge(column), edge(row));
            }
        }
    }

    /**
     * The crop as a square image.
     *
     * @param colour false for grey even from a colour view
     * @param mirrored true to flip it left to right
     */
    public static Image sample(View view, CropCamera crop, int size, boolean colour, boolean mirrored) {
        Image target = Image.blank(size, size, colour ? view.image().channels() : 1);
        CropSampler sampler = new CropSampler(view, crop, target, mirrored);
        for (int row = 0; row < CELLS; row++) {
            for (int column = 0; column < CELLS; column++) {
                sampler.fillCell(column, row);
            }
        }
        return target;
    }

    private int edge(int cell) {
        return cell * target.width() / CELLS;
    }

    private @Nullable Vec2 sourcePixel(View view, CropCamera crop, double x, double y) {
        double u = x / target.width();
        return view.camera()
                .project(crop.ray(new Vec2(mirrored ? 1 - u : u, y / target.width()))
                        .at(1000));
    }

    private void fillCell(int column, int row) {
        int corner = row * (CELLS + 1) + column;
        Vec2 topLeft = grid[corner];
        Vec2 topRight = grid[corner + 1];
        Vec2 bottomLeft = grid[corner + CELLS + 1];
        Vec2 bottomRight = grid[corner + CELLS + 2];
        if (topLeft == null || topRight == null || bottomLeft == null || bottomRight == null) {
            return;
        }
        int width = edge(column + 1) - edge(column);
        int height = edge(row + 1) - edge(row);
        double shrink = Math.max(topLeft.distance(topRight) / width, topLeft.distance(bottomLeft) / height);
        int across = (int) Math.max(1, Math.min(MAX_SAMPLES_ACROSS, shrink + 0.2));
        int[] sums = new int[width * 3];
        for (int y = 0; y < height; y++) {
            Arrays.fill(sums, 0);
            for (int line = 0; line < across; line++) {
                double share = (y + (line + 0.5) / across) / height;
                Vec2 left = topLeft.plus(bottomLeft.minus(topLeft).times(share));
                Vec2 right = topRight.plus(bottomRight.minus(topRight).times(share));
                Vec2 step = right.minus(left).times(1.0 / width);
                for (int phase = 0; phase < across; phase++) {
                    addLine(left.plus(step.times((phase + 0.5) / across)), step, width, sums);
                }
            }
            store(sums, width, (edge(row) + y) * target.width() + edge(column), across * across);
        }
    }

    /** Adds bilinear samples, times 2^16, along a line. */
    private void addLine(Vec2 start, Vec2 step, int count, int[] sums) {
        byte[] pixels = source.pixels();
        int channels = source.channels();
        int stride = source.width() * channels;
        long lastX = (long) (source.width() - 1) << 16;
        long lastY = (long) (source.height() - 1) << 16;
        long x = (long) (start.x() * 65536);
        long y = (long) (start.y() * 65536);
        long dx = (long) (step.x() * 65536);
        long dy = (long) (step.y() * 65536);
        for (int i = 0; i < count; i++, x += dx, y += dy) {
            if (x < 0 || y < 0 || x >= lastX || y >= lastY) {
                continue;
            }
            int at = (int) (y >> 16) * stride + (int) (x >> 16) * channels;
            int fx = (int) (x >> 8) & 255;
            int fy = (int) (y >> 8) & 255;
            if (channels == 1) {
                sums[i] += bilinear(pixels, at, 1, stride, fx, fy);
            } else {
                sums[3 * i] += bilinear(pixels, at, 3, stride, fx, fy);
                sums[3 * i + 1] += bilinear(pixels, at + 1, 3, stride, fx, fy);
                sums[3 * i + 2] += bilinear(pixels, at + 2, 3, stride, fx, fy);
            }
        }
    }

    private static int bilinear(byte[] pixels, int at, int next, int stride, int fx, int fy) {
        int top = (pixels[at] & 255) * (256 - fx) + (pixels[at + next] & 255) * fx;
        int bottom = (pixels[at + stride] & 255) * (256 - fx) + (pixels[at + stride + next] & 255) * fx;
        return top * (256 - fy) + bottom * fy;
    }

    private void store(int[] sums, int count, int firstPixel, int samples) {
        byte[] out = target.pixels();
        int channels = target.channels();
        long scale = (1L << 24) / samples;
        if (channels == source.channels()) {
            for (int i = 0; i < count * channels; i++) {
                out[firstPixel * channels + i] = (byte) ((sums[i] * scale + (1L << 39)) >> 40);
            }
        } else {
            for (int i = 0; i < count; i++) {
                long luma = (77L * sums[3 * i] + 150L * sums[3 * i + 1] + 29L * sums[3 * i + 2]) >> 8;
                out[firstPixel + i] = (byte) ((luma * scale + (1L << 39)) >> 40);
            }
        }
    }
}

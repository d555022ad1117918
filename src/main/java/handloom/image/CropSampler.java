package handloom.image;

import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Resamples a view through a crop camera. The lens is evaluated on a coarse grid and interpolated between. Where the
 * crop shrinks the picture, several of its pixels are averaged; elsewhere samples are bilinear. What the camera does not see is black.
 */
public final class CropSampler {
    private static final int CELLS = 8;
    private static final int MAX_SAMPLES_ACROSS = 4;
    private static final long LANES = 0x00ff00ff00ffL;
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final VarHandle FOUR_BYTES =
            MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    // A bilinear sample spans two pixels, so it serves until the samples stand nearly that far apart.
    private static final double BILINEAR_UP_TO = 1.9;
    private static final long HALF = 32768;

    private final Image source;
    private final Image target;
    private final boolean mirrored;
    private final long[] sums;
    private final @Nullable Vec2[] grid = new Vec2[(CELLS + 1) * (CELLS + 1)];

    private CropSampler(View view, CropCamera crop, Image target, boolean mirrored) {
        this.source = view.image();
        this.target = target;
        this.mirrored = mirrored;
        this.sums = new long[target.width() / CELLS + 1];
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
        int across = shrink < BILINEAR_UP_TO ? 1 : (int) Math.min(MAX_SAMPLES_ACROSS, 0.5 * shrink + 1.1);
        for (int y = 0; y < height; y++) {
            for (int line = 0; line < across; line++) {
                double share = (y + (line + 0.5) / across) / height;
                double leftX = topLeft.x() + share * (bottomLeft.x() - topLeft.x());
                double leftY = topLeft.y() + share * (bottomLeft.y() - topLeft.y());
                double stepX = (topRight.x() + share * (bottomRight.x() - topRight.x()) - leftX) / width;
                double stepY = (topRight.y() + share * (bottomRight.y() - topRight.y()) - leftY) / width;
                for (int phase = 0; phase < across; phase++) {
                    double offset = (phase + 0.5) / across;
                    long startX = fixed(leftX + offset * stepX);
                    long startY = fixed(leftY + offset * stepY);
                    if (across == 1 || source.width() == 1) {
                        addBilinear(startX, startY, fixed(stepX), fixed(stepY), width);
                    } else {
                        addNearest(startX + HALF, startY + HALF, fixed(stepX), fixed(stepY), width);
                    }
                }
            }
            store(width, (edge(row) + y) * target.width() + edge(column), across * across);
        }
    }

    /** With 16 bits after the point. */
    private static long fixed(double pixels) {
        return (long) (pixels * 65536);
    }

    /** Adds bilinear samples along a line to the sums. */
    private void addBilinear(long startX, long startY, long stepX, long stepY, int count) {
        byte[] pixels = source.pixels();
        int channels = source.channels();
        int stride = source.width() * channels;
        long lastX = fixed(source.width() - 1);
        long lastY = fixed(source.height() - 1);
        long x = startX;
        long y = startY;
        for (int i = 0; i < count; i++, x += stepX, y += stepY) {
            if ((x | y | (lastX - 1 - x) | (lastY - 1 - y)) >= 0) {
                int at = (int) (y >> 16) * stride + (int) (x >> 16) * channels;
                int right = (int) (x >> 8) & 255;
                int down = (int) (y >> 8) & 255;
                sums[i] +=
                        channels == 1 ? grey(pixels, at, stride, right, down) : colour(pixels, at, stride, right, down);
            }
        }
    }

    /** Adds the pixels that a line passes through to the sums. Its coordinates count from the picture's corner. */
    private void addNearest(long startX, long startY, long stepX, long stepY, int count) {
        byte[] pixels = source.pixels();
        int width = source.width();
        boolean grey = source.channels() == 1;
        long endX = fixed(width) - 1;
        long endY = fixed(source.height()) - 1;
        int lastRead = pixels.length - Integer.BYTES;
        long x = startX;
        long y = startY;
        for (int i = 0; i < count; i++, x += stepX, y += stepY) {
            if ((x | y | (endX - x) | (endY - y)) >= 0) {
                int pixel = (int) (y >> 16) * width + (int) (x >> 16);
                if (grey) {
                    sums[i] += pixels[pixel] & 255;
                } else {
                    // Four bytes from the very last pixel would leave the array, so the one before stands in for it.
                    int colour = (int) FOUR_BYTES.get(pixels, 3 * pixel <= lastRead ? 3 * pixel : 3 * pixel - 3);
                    sums[i] += (colour & 0xff00ff) | (colour & 0xff00L) << 24;
                }
            }
        }
    }

    private static long grey(byte[] pixels, int at, int stride, int right, int down) {
        int top = (pixels[at] & 255) * (256 - right) + (pixels[at + 1] & 255) * right;
        int bottom = (pixels[at + stride] & 255) * (256 - right) + (pixels[at + stride + 1] & 255) * right;
        return (top * (256L - down) + (long) bottom * down + 32768) >> 16;
    }

    /** Blends all three channels at once, in the 16-bit lanes of a long: red, blue and green from the lowest up. */
    private static long colour(byte[] pixels, int at, int stride, int right, int down) {
        // The lower read ends with the pixels that it is for, so that neither leaves the array.
        long top = (long) EIGHT_BYTES.get(pixels, at);
        long bottom = (long) EIGHT_BYTES.get(pixels, at + stride - 2) >>> 16;
        long red0Blue0Green1 = blend(top & LANES, bottom & LANES, down);
        long green0Red1Blue1 = blend(top >>> 8 & LANES, bottom >>> 8 & LANES, down);
        return blend(
                (red0Blue0Green1 & 0xffffffffL) | (green0Red1Blue1 & 0xffff) << 32,
                green0Red1Blue1 >>> 16 | (red0Blue0Green1 & 0xffff00000000L),
                right);
    }

    private static long blend(long one, long other, int share) {
        return (one * (256 - share) + other * share + 0x008000800080L) >>> 8 & LANES;
    }

    /** Writes the means of the sums to the target, and clears them. */
    private void store(int count, int firstPixel, int samples) {
        byte[] out = target.pixels();
        int scale = 65536 / samples;
        for (int i = 0; i < count; i++) {
            long sum = sums[i];
            sums[i] = 0;
            int red = (((int) sum & 0xffff) * scale + 32768) >> 16;
            if (source.channels() == 1) {
                out[firstPixel + i] = (byte) red;
                continue;
            }
            int green = ((int) (sum >>> 32) * scale + 32768) >> 16;
            int blue = (((int) sum >>> 16) * scale + 32768) >> 16;
            if (target.channels() == 1) {
                out[firstPixel + i] = (byte) ((77 * red + 150 * green + 29 * blue + 128) >> 8);
            } else {
                int at = 3 * (firstPixel + i);
                out[at] = (byte) red;
                out[at + 1] = (byte) green;
                out[at + 2] = (byte) blue;
            }
        }
    }
}

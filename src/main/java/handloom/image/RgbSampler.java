package handloom.image;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Samples a picture of red, green and blue, into a crop in colour or grey. All three channels are worked on at once, in
 * the 16-bit lanes of a long: red, blue and green from the lowest up.
 */
record RgbSampler(Image source, Image target) implements LineSampler {

    private static final long LANES = 0x00ff00ff00ffL;
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    @Override
    public void bilinear(Line line) {
        line.toSquares(2, 2, source.width(), source.height());
        int stride = 3 * source.width();
        long x = line.x;
        long y = line.y;
        for (int i = line.firstPixel; i < line.firstPixel + line.count; i++, x += line.stepX, y += line.stepY) {
            int at = (int) (y >> 16) * stride + 3 * (int) (x >> 16);
            store(i, between(at, stride, (int) (x >> 8) & 255, (int) (y >> 8) & 255));
        }
    }

    /** Four blocks of four pixels, half the square apart, stand for it. */
    @Override
    public void mean(Line line, int side) {
        int apart = side / 2;
        line.toSquares(apart + 2, apart + 2, source.width(), source.height());
        int stride = 3 * source.width();
        long x = line.x;
        long y = line.y;
        for (int i = line.firstPixel; i < line.firstPixel + line.count; i++, x += line.stepX, y += line.stepY) {
            int at = (int) (y >> 16) * stride + 3 * (int) (x >> 16);
            long sum = between(at, stride, 128, 128)
                    + between(at + 3 * apart, stride, 128, 128)
                    + between(at + apart * stride, stride, 128, 128)
                    + between(at + apart * stride + 3 * apart, stride, 128, 128);
            store(i, (sum + 0x000200020002L) >>> 2 & LANES);
        }
    }

    private long between(int at, int stride, int right, int down) {
        // The lower read ends with the pixels that it is for, so that neither leaves the array.
        long top = (long) EIGHT_BYTES.get(source.pixels(), at);
        long bottom = (long) EIGHT_BYTES.get(source.pixels(), at + stride - 2) >>> 16;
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

    private void store(int pixel, long lanes) {
        byte[] out = target.pixels();
        int red = (int) lanes & 255;
        int green = (int) (lanes >>> 32);
        int blue = (int) lanes >>> 16;
        if (target.channels() == 1) {
            out[pixel] = (byte) Image.grey(red, green, blue);
        } else {
            out[3 * pixel] = (byte) red;
            out[3 * pixel + 1] = (byte) green;
            out[3 * pixel + 2] = (byte) blue;
        }
    }
}

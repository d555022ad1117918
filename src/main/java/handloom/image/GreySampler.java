package handloom.image;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Samples a picture of one channel. */
record GreySampler(Image source, Image target) implements LineSampler {

    private static final long LANES = 0x00ff00ff00ff00ffL;
    private static final long SUM_OF_LANES = 0x0001000100010001L;
    private static final VarHandle TWO_BYTES =
            MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    @Override
    public void bilinear(Line line) {
        line.toSquares(2, 2, source);
        byte[] pixels = source.pixels();
        byte[] out = target.pixels();
        int width = source.width();
        long x = line.x;
        long y = line.y;
        for (int i = line.firstPixel; i < line.firstPixel + line.count; i++, x += line.stepX, y += line.stepY) {
            int at = (int) (y >> 16) * width + (int) (x >> 16);
            int top = (char) TWO_BYTES.get(pixels, at);
            int bottom = (char) TWO_BYTES.get(pixels, at + width);
            int down = (int) (y >> 8) & 255;
            int left = blend(top & 255, bottom & 255, down);
            int right = blend(top >> 8, bottom >> 8, down);
            out[i] = (byte) ((blend(left, right, (int) (x >> 8) & 255) + (1 << 15)) >> 16);
        }
    }

    private static int blend(int one, int other, int share) {
        return (one << 8) + (other - one) * share;
    }

    /** Four rows stand for the square. Up to eight pixels of each are summed at once, in the lanes of a long. */
    @Override
    public void mean(Line line, int side) {
        int columns = Math.min(Long.BYTES, side);
        line.toSquares(columns, side, source);
        byte[] pixels = source.pixels();
        byte[] out = target.pixels();
        int width = source.width();
        int second = side / 3 * width;
        int fourth = (side - 1) * width;
        int lastRead = pixels.length - fourth - Long.BYTES;
        long mask = -1L >>> (8 * (Long.BYTES - columns));
        int scale = (1 << 16) / (4 * columns);
        long x = line.x;
        long y = line.y;
        for (int i = line.firstPixel; i < line.firstPixel + line.count; i++, x += line.stepX, y += line.stepY) {
            int corner = (int) (y >> 16) * width + (int) (x >> 16);
            // At the very end of the picture, the read starts earlier and keeps later bytes.
            int at = Math.min(lastRead, corner);
            long kept = mask << (8 * (corner - at));
            long lanes = pairs(pixels, at, kept)
                    + pairs(pixels, at + second, kept)
                    + pairs(pixels, at + fourth - second, kept)
                    + pairs(pixels, at + fourth, kept);
            out[i] = (byte) (((int) ((lanes * SUM_OF_LANES) >>> 48) * scale + (1 << 15)) >> 16);
        }
    }

    private static long pairs(byte[] pixels, int at, long mask) {
        long eight = (long) EIGHT_BYTES.get(pixels, at) & mask;
        return (eight & LANES) + (eight >>> 8 & LANES);
    }
}

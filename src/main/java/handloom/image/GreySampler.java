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
        line.toSquares(2, 2, source.width(), source.height());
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

    /**
     * Four rows stand for the square, and up to seven pixels of each. They are summed at once in the 16-bit lanes of a
     * long: the even pixels by masking, and the odd ones as what is left of the plain sum.
     */
    @Override
    public void mean(Line line, int side) {
        int columns = Math.min(Long.BYTES - 1, side);
        // Eight bytes are read, which from the last row could leave the array.
        line.toSquares(columns, side, source.width(), source.height() - 1);
        byte[] pixels = source.pixels();
        byte[] out = target.pixels();
        int width = source.width();
        int second = side / 3 * width;
        int fourth = (side - 1) * width;
        int third = fourth - second;
        long evenLanes = -1L >>> (Long.SIZE - 16 * ((columns + 1) / 2));
        long oddLanes = -1L >>> (Long.SIZE - 16 * (columns / 2));
        int scale = (1 << 16) / (4 * columns);
        long x = line.x;
        long y = line.y;
        for (int i = line.firstPixel; i < line.firstPixel + line.count; i++, x += line.stepX, y += line.stepY) {
            int at = (int) (y >> 16) * width + (int) (x >> 16);
            long a = (long) EIGHT_BYTES.get(pixels, at);
            long b = (long) EIGHT_BYTES.get(pixels, at + second);
            long c = (long) EIGHT_BYTES.get(pixels, at + third);
            long d = (long) EIGHT_BYTES.get(pixels, at + fourth);
            long even = (a & LANES) + (b & LANES) + (c & LANES) + (d & LANES);
            long lanes = (even & evenLanes) + (((a + b + c + d - even) >>> 8) & oddLanes);
            out[i] = (byte) (((int) ((lanes * SUM_OF_LANES) >>> 48) * scale + (1 << 15)) >> 16);
        }
    }
}

package handloom.image;

/** Evenly spaced places in a picture, in 65,536ths of a pixel, whose samples make consecutive pixels of a crop. */
final class Line {
    long x;
    long y;
    long stepX;
    long stepY;
    int count;
    int firstPixel;

    /** Moves each place to the corner of the square of pixels round it, and drops the squares that leave the picture. */
    void toSquares(int columns, int rows, int width, int height) {
        x -= (columns - 2L) << 15;
        y -= (rows - 2L) << 15;
        long lastX = ((width - columns + 1L) << 16) - 1;
        long lastY = ((height - rows + 1L) << 16) - 1;
        for (; count > 0 && outside(x, y, lastX, lastY); count--) {
            x += stepX;
            y += stepY;
            firstPixel++;
        }
        while (count > 0 && outside(x + (count - 1) * stepX, y + (count - 1) * stepY, lastX, lastY)) {
            count--;
        }
    }

    private static boolean outside(long x, long y, long lastX, long lastY) {
        return (x | y | (lastX - x) | (lastY - y)) < 0;
    }
}

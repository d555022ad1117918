package handloom.image;

/**
 * How the levels of {@link Planes} make colours. The factors are FFmpeg's: in 65,536ths, for video's range of levels,
 * and with those for green to be subtracted.
 *
 * @param fullRange true if the levels run from 0 to 255; in video's range, black is 16 and white 235
 */
public record Colouring(int redByRed, int blueByBlue, int greenByBlue, int greenByRed, boolean fullRange) {

    static final int NEUTRAL = 128;

    private static final byte[] FULL_FROM_VIDEO_RANGE = new byte[256];
    private static final int HALF = 1 << 15;

    // By a level's low bits: the top of the table stands for levels below zero.
    private static final byte[] CLAMPED = new byte[1024];

    static {
        for (int level = -384; level < 640; level++) {
            CLAMPED[level & (CLAMPED.length - 1)] = clamped(level);
        }
        for (int level = 0; level < 256; level++) {
            FULL_FROM_VIDEO_RANGE[level] = clamped(Math.round((level - 16) * 255f / 219));
        }
    }

    /** Turns brightness that nothing else holds into levels from 0 to 255, in place. */
    public Image toGrey(Image luma) {
        byte[] pixels = luma.pixels();
        for (int i = 0; !fullRange && i < pixels.length; i++) {
            pixels[i] = FULL_FROM_VIDEO_RANGE[pixels[i] & 255];
        }
        return luma;
    }

    /** Colours a grey crop by differences of half its size. */
    Image toColour(Image grey, Image blue, Image red, Scratch memory) {
        Image colour = new Image(grey.width(), grey.height(), 3, memory.apply(3 * grey.pixels().length));
        for (int y = 0; y < grey.height(); y++) {
            colourRow(grey, y, blue.pixels(), red.pixels(), y / 2 * blue.width(), colour.pixels());
        }
        return colour;
    }

    private void colourRow(Image grey, int y, byte[] blues, byte[] reds, int first, byte[] out) {
        int gain = fullRange ? 224 : 255;
        int toRed = redByRed * gain / 255;
        int toBlue = blueByBlue * gain / 255;
        int greenFromBlue = greenByBlue * gain / 255;
        int greenFromRed = greenByRed * gain / 255;
        byte[] levels = grey.pixels();
        int end = (y + 1) * grey.width();
        for (int at = y * grey.width(), pair = first; at < end; at += 2, pair++) {
            int blue = (blues[pair] & 255) - NEUTRAL;
            int red = (reds[pair] & 255) - NEUTRAL;
            int addedRed = (toRed * red + HALF) >> 16;
            int addedGreen = (HALF - greenFromBlue * blue - greenFromRed * red) >> 16;
            int addedBlue = (toBlue * blue + HALF) >> 16;
            put(levels[at] & 255, addedRed, addedGreen, addedBlue, out, at);
            if (at + 1 < end) {
                put(levels[at + 1] & 255, addedRed, addedGreen, addedBlue, out, at + 1);
            }
        }
    }

    private static void put(int level, int red, int green, int blue, byte[] out, int pixel) {
        out[3 * pixel] = CLAMPED[(level + red) & (CLAMPED.length - 1)];
        out[3 * pixel + 1] = CLAMPED[(level + green) & (CLAMPED.length - 1)];
        out[3 * pixel + 2] = CLAMPED[(level + blue) & (CLAMPED.length - 1)];
    }

    private static byte clamped(int level) {
        return (byte) Math.max(0, Math.min(255, level));
    }
}

package handloom.image;

/** Spreads dim pictures over the full range, as networks trained on well-lit photos expect. */
public final class Contrast {
    private static final double CLIPPED_SHARE = 0.01;
    private static final int NARROWEST_RANGE = 32;

    private Contrast() {}

    /** For each byte value, its level from 0 to 1 once stretched. Pure black, as outside the image, is not counted. */
    public static float[] levels(Image image) {
        byte[] pixels = image.pixels();
        int[] counts = new int[256];
        int total = 0;
        for (int i = 0; i < pixels.length; i += 13) {
            counts[pixels[i] & 255]++;
            total++;
        }
        double clipped = CLIPPED_SHARE * (total - counts[0]);
        int low = 1;
        for (int below = counts[low]; below < clipped; below += counts[low]) {
            low++;
        }
        int high = 255;
        for (int above = counts[high]; above < clipped; above += counts[high]) {
            high--;
        }
        float range = Math.max(NARROWEST_RANGE, high - low);
        float[] levels = new float[256];
        for (int value = 0; value < 256; value++) {
            levels[value] = Math.clamp((value - low) / range, 0, 1);
        }
        return levels;
    }

    public static Image stretched(Image image) {
        float[] levels = levels(image);
        byte[] pixels = new byte[image.pixels().length];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) (255 * levels[image.pixels()[i] & 255] + 0.5f);
        }
        return new Image(image.width(), image.height(), image.channels(), pixels);
    }
}

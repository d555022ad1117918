package handloom.synthetic;

import handloom.image.Image;
import java.util.random.RandomGenerator;

/** A grey picture in the making: display brightness, where 1 is white, row by row. */
public final class Picture {
    private final int width;
    private final int height;
    private final float[] values;

    public Picture(int width, int height) {
        this.width = width;
        this.height = height;
        values = new float[width * height];
    }

    public static Picture of(Image image) {
        Picture picture = new Picture(image.width(), image.height());
        for (int i = 0; i < picture.values.length; i++) {
            picture.values[i] = image.grey(i) / 255f;
        }
        return picture;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public Picture copy() {
        Picture copy = new Picture(width, height);
        System.arraycopy(values, 0, copy.values, 0, values.length);
        return copy;
    }

    /** Between pixels; beyond an edge, the edge's value. */
    public double sample(double x, double y) {
        double cx = x < 0 ? 0 : Math.min(x, width - 1.001);
        double cy = y < 0 ? 0 : Math.min(y, height - 1.001);
        int at = ((int) cy) * width + ((int) cx);
        double u = cx - (int) cx;
        double top = values[at] + u * (values[at + 1] - values[at]);
        double bottom = values[at + width] + u * (values[at + width + 1] - values[at + width]);
        return top + (cy - (int) cy) * (bottom - top);
    }

    /** Lays a value over a pixel. */
    public void cover(int x, int y, double value, double opacity) {
        values[y * width + x] += (float) (opacity * (value - values[y * width + x]));
    }

    /** Spreads each pixel over its neighbours, as a lens does: 0 not at all, 1/3 evenly. */
    public void soften(double share) {
        for (int step : new int[] {1, width}) {
            float[] sharp = values.clone();
            for (int i = step; i < values.length - step; i++) {
                values[i] += (float) share * (sharp[i - step] + sharp[i + step] - 2 * sharp[i]);
            }
        }
    }

    /** As a sensor records it, with noise of that standard deviation. */
    public Image expose(double gain, double noise, RandomGenerator random) {
        Image image = Image.blank(width, height, 1);
        for (int i = 0; i < values.length; i++) {
            // The sum of two uniform numbers is near enough to normal.
            int bits = random.nextInt();
            double grain = ((short) bits + (bits >> 16)) / 26755.0;
            image.pixels()[i] = (byte) Math.clamp((int) (255 * (values[i] * gain + grain * noise) + 0.5), 0, 255);
        }
        return image;
    }
}

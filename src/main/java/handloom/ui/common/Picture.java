package handloom.ui.common;

import handloom.image.Image;
import java.util.Arrays;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Pixels ready for the screen: premultiplied ARGB, row by row. They are made off the window's thread. */
public record Picture(int width, int height, int[] argb) {
    private static final double LIFTED_MEAN = 0.5;
    private static final int SAMPLE_STEP = 97;

    /** With {@code lift}, a gamma curve brings out the shadows: the darker the image, the more. */
    public static Picture of(Image image, boolean lift) {
        byte[] bytes = image.pixels();
        double gamma = lift ? liftingGamma(bytes) : 1;
        int[] tone = new int[256];
        Arrays.setAll(tone, level -> (int) Math.round(255 * Math.pow(level / 255.0, gamma)));
        int[] argb = new int[image.width() * image.height()];
        if (image.channels() == 1) {
            for (int i = 0; i < argb.length; i++) {
                argb[i] = 0xff000000 | tone[bytes[i] & 0xff] * 0x010101;
            }
        } else {
            for (int i = 0; i < argb.length; i++) {
                argb[i] = 0xff000000
                        | tone[bytes[3 * i] & 0xff] << 16
                        | tone[bytes[3 * i + 1] & 0xff] << 8
                        | tone[bytes[3 * i + 2] & 0xff];
            }
        }
        return new Picture(image.width(), image.height(), argb);
    }

    private static double liftingGamma(byte[] bytes) {
        double sum = 0;
        int count = 0;
        for (int i = 0; i < bytes.length; i += SAMPLE_STEP) {
            sum += bytes[i] & 0xff;
            count++;
        }
        double mean = Math.max(1, Math.min(254, sum / count)) / 255;
        return Math.max(0.25, Math.min(0.75, Math.log(LIFTED_MEAN) / Math.log(mean)));
    }

    /** Holds the JavaFX image of a changing picture, so that playback keeps one texture. */
    public static final class Texture {
        private WritableImage image = new WritableImage(1, 1);
        private int[] held = {};

        public WritableImage of(Picture picture) {
            if (image.getWidth() != picture.width || image.getHeight() != picture.height) {
                image = new WritableImage(picture.width, picture.height);
            }
            if (held != picture.argb) {
                held = picture.argb;
                image.getPixelWriter()
                        .setPixels(
                                0,
                                0,
                                picture.width,
                                picture.height,
                                PixelFormat.getIntArgbPreInstance(),
                                held,
                                0,
                                picture.width);
            }
            return image;
        }
    }
}

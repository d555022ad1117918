package handloom.ui.common;

import handloom.geometry.Rig;
import handloom.image.Image;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/** Pixels ready for the screen: premultiplied ARGB, row by row. They are made off the window's thread. */
public record Picture(int width, int height, int[] argb) {
    private static final double LIFTED_MEAN = 0.5;
    private static final int SAMPLE_STEP = 97;

    /** With {@code lift}, a gamma curve brings out the shadows: the darker the image, the more. */
    public static Picture of(Image image, boolean lift) {
        return of(image, lift, new int[0]);
    }

    private static Picture of(Image image, boolean lift, int[] spare) {
        byte[] bytes = image.pixels();
        double gamma = lift ? liftingGamma(bytes) : 1;
        int[] tone = new int[256];
        Arrays.setAll(tone, level -> (int) Math.round(255 * Math.pow(level / 255.0, gamma)));
        int count = image.width() * image.height();
        int[] argb = spare.length == count ? spare : new int[count];
        for (int first = 0; first < argb.length; first += image.width()) {
            putRow(image, tone, first, argb);
        }
        return new Picture(image.width(), image.height(), argb);
    }

    /** A method of its own, so that Java compiles it within the first picture. */
    private static void putRow(Image image, int[] tone, int first, int[] argb) {
        byte[] bytes = image.pixels();
        int end = first + image.width();
        if (image.channels() == 1) {
            for (int i = first; i < end; i++) {
                argb[i] = 0xff000000 | tone[bytes[i] & 0xff] * 0x010101;
            }
        } else {
            for (int i = first; i < end; i++) {
                argb[i] = 0xff000000
                        | tone[bytes[3 * i] & 0xff] << 16
                        | tone[bytes[3 * i + 1] & 0xff] << 8
                        | tone[bytes[3 * i + 2] & 0xff];
            }
        }
    }

    private static double liftingGamma(byte[] bytes) {
        double sum = 0;
        int count = 0;
        for (int i = 0; i < bytes.length; i += SAMPLE_STEP) {
            sum += bytes[i] & 0xff;
            count++;
        }
        double mean = Math.clamp(sum / count, 1, 254) / 255;
        return Math.clamp(Math.log(LIFTED_MEAN) / Math.log(mean), 0.25, 0.75);
    }

    /**
     * One camera's pictures, one after another. Fresh memory is slow, so each takes the pixels of the one before last,
     * which must be off the screen by then.
     */
    public static final class Series {
        private int[] last = new int[0];
        private int[] beforeLast = new int[0];

        public static List<Series> forEachCamera() {
            return Stream.generate(Series::new).limit(Rig.MAX_CAMERAS).toList();
        }

        public Picture next(Image image, boolean lift) {
            Picture picture = of(image, lift, beforeLast);
            beforeLast = last;
            last = picture.argb();
            return picture;
        }
    }

    /** Holds the JavaFX image of a changing picture, so that playback keeps one texture. */
    public static final class Texture {
        // A plain WritableImage keeps bytes, which costs a conversion on the way in and another on the way out.
        private PixelBuffer<IntBuffer> buffer = allocate(1, 1);
        private WritableImage image = new WritableImage(buffer);
        private @Nullable Picture held;

        private static PixelBuffer<IntBuffer> allocate(int width, int height) {
            return new PixelBuffer<>(
                    width, height, IntBuffer.allocate(width * height), PixelFormat.getIntArgbPreInstance());
        }

        @SuppressWarnings("ReferenceEquality") // Pictures that share pixels are equal, but may differ in time.
        public WritableImage of(Picture picture) {
            if (buffer.getWidth() != picture.width || buffer.getHeight() != picture.height) {
                buffer = allocate(picture.width, picture.height);
                image = new WritableImage(buffer);
            }
            if (held != picture) {
                held = picture;
                buffer.updateBuffer(pixels -> {
                    pixels.getBuffer().put(0, picture.argb);
                    return null;
                });
            }
            return image;
        }
    }
}

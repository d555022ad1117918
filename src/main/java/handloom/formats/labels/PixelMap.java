package handloom.formats.labels;

import handloom.geometry.Vec2;
import handloom.image.Image;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Resamples images through one mapping, which is worked out once. */
final class PixelMap {
    private final int width;
    private final int height;
    private final float[] sources;

    /** @param source where a pixel of the result lies in the original; null gives black */
    PixelMap(int width, int height, Function<Vec2, @Nullable Vec2> source) {
        this.width = width;
        this.height = height;
        sources = new float[2 * width * height];
        for (int y = 0, i = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                Vec2 from = source.apply(new Vec2(x, y));
                sources[i++] = from == null ? -1 : (float) from.x();
                sources[i++] = from == null ? -1 : (float) from.y();
            }
        }
    }

    Image apply(Image image) {
        int channels = image.channels();
        Image result = Image.blank(width, height, channels);
        for (int i = 0; i < width * height; i++) {
            float x = sources[2 * i];
            float y = sources[2 * i + 1];
            if (x < -0.5f || y < -0.5f || x > image.width() - 0.5f || y > image.height() - 0.5f) {
                continue;
            }
            int left = (int) x;
            int top = (int) y;
            int right = Math.min(left + 1, image.width() - 1);
            int bottom = Math.min(top + 1, image.height() - 1);
            float across = Math.max(0, x - left);
            float down = Math.max(0, y - top);
            for (int c = 0; c < channels; c++) {
                float above = (1 - across) * image.value(left, top, c) + across * image.value(right, top, c);
                float below = (1 - across) * image.value(left, bottom, c) + across * image.value(right, bottom, c);
                result.pixels()[i * channels + c] = (byte) Math.round((1 - down) * above + down * below);
            }
        }
        return result;
    }
}

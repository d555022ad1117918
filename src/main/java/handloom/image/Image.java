package handloom.image;

import java.util.List;

/**
 * Eight-bit pixels, row by row with no padding. Nothing writes to them once the image is shared.
 *
 * @param channels 1 for grey, 3 for red, green and blue in turn
 */
public record Image(int width, int height, int channels, byte[] pixels) implements Raster {
    public Image {
        if ((channels != 1 && channels != 3) || pixels.length != (long) width * height * channels) {
            throw new IllegalArgumentException(pixels.length + " bytes for " + width + "x" + height + "x" + channels);
        }
    }

    public static Image blank(int width, int height, int channels) {
        return new Image(width, height, channels, new byte[width * height * channels]);
    }

    @Override
    public List<byte[]> arrays() {
        return List.of(pixels);
    }

    /** The brightness, from 0 to 255, of a pixel counted row by row. */
    public int grey(int pixel) {
        int at = pixel * channels;
        return channels == 1 ? pixels[at] & 255 : grey(pixels[at] & 255, pixels[at + 1] & 255, pixels[at + 2] & 255);
    }

    /** Adds the brightness of each pixel in a row to its column's sum. */
    public void addGreyRow(int y, int[] sums) {
        for (int x = 0, first = y * width; x < width; x++) {
            sums[x] += grey(first + x);
        }
    }

    static int grey(int red, int green, int blue) {
        return (77 * red + 150 * green + 29 * blue + 128) >> 8;
    }

    /** From 0 to 255; a grey image gives the same for every channel. */
    public int value(int x, int y, int channel) {
        return pixels[(y * width + x) * channels + (channels == 1 ? 0 : channel)] & 0xff;
    }
}

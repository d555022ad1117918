package handloom.image;

/**
 * Eight-bit pixels, row by row with no padding. Nothing writes to them once the image is shared.
 *
 * @param channels 1 for grey, 3 for red, green and blue in turn
 */
public record Image(int width, int height, int channels, byte[] pixels) {
    public Image {
        if ((channels != 1 && channels != 3) || pixels.length != (long) width * height * channels) {
            throw new IllegalArgumentException(pixels.length + " bytes for " + width + "x" + height + "x" + channels);
        }
    }

    public static Image blank(int width, int height, int channels) {
        return new Image(width, height, channels, new byte[width * height * channels]);
    }

    /** The brightness, from 0 to 255, of a pixel counted row by row. */
    public int grey(int pixel) {
        int at = pixel * channels;
        return channels == 1
                ? pixels[at] & 255
                : (77 * (pixels[at] & 255) + 150 * (pixels[at + 1] & 255) + 29 * (pixels[at + 2] & 255)) >> 8;
    }

    /** From 0 to 255; a grey image gives the same for every channel. */
    public int value(int x, int y, int channel) {
        return pixels[(y * width + x) * channels + (channels == 1 ? 0 : channel)] & 0xff;
    }
}

package handloom.recording;

import handloom.image.Image;
import handloom.image.Planes;
import handloom.image.Raster;

/** Rearrangements of pixels that lose nothing. */
final class Pixels {
    private Pixels() {}

    /** Swaps rows and columns if asked, then mirrors the result: all eight ways in which a camera can be held. */
    static Image turned(Image image, boolean transposed, boolean mirrorX, boolean mirrorY) {
        if (!transposed && !mirrorX && !mirrorY) {
            return image;
        }
        int width = transposed ? image.height() : image.width();
        int height = transposed ? image.width() : image.height();
        int channels = image.channels();
        int stepX = transposed ? image.width() * channels : channels;
        int stepY = transposed ? channels : image.width() * channels;
        byte[] from = image.pixels();
        byte[] to = new byte[from.length];
        int next = 0;
        for (int y = 0; y < height; y++) {
            int row = (mirrorY ? height - 1 - y : y) * stepY;
            for (int x = 0; x < width; x++) {
                int at = row + (mirrorX ? width - 1 - x : x) * stepX;
                for (int channel = 0; channel < channels; channel++) {
                    to[next++] = from[at + channel];
                }
            }
        }
        return new Image(width, height, channels, to);
    }

    static Raster part(Raster raster, Tile tile) {
        if (raster instanceof Planes planes && ((tile.x() | tile.y() | tile.width() | tile.height()) & 1) == 0) {
            Tile half = new Tile(tile.x() / 2, tile.y() / 2, tile.width() / 2, tile.height() / 2);
            return planes.with(luma -> part(luma, tile), colour -> part(colour, half));
        }
        return part(PixelConverter.image(raster), tile);
    }

    static Image part(Image image, Tile tile) {
        if (tile.width() == image.width() && tile.height() == image.height()) {
            return image;
        }
        int channels = image.channels();
        Image part = Image.blank(tile.width(), tile.height(), channels);
        int rowBytes = tile.width() * channels;
        for (int y = 0; y < tile.height(); y++) {
            int from = ((tile.y() + y) * image.width() + tile.x()) * channels;
            System.arraycopy(image.pixels(), from, part.pixels(), y * rowBytes, rowBytes);
        }
        return part;
    }

    static Image greyIfColourless(Image rgb) {
        byte[] pixels = rgb.pixels();
        for (int i = 0; i < pixels.length; i += 3) {
            if (pixels[i] != pixels[i + 1] || pixels[i] != pixels[i + 2]) {
                return rgb;
            }
        }
        byte[] grey = new byte[pixels.length / 3];
        for (int i = 0; i < grey.length; i++) {
            grey[i] = pixels[3 * i];
        }
        return new Image(rgb.width(), rgb.height(), 1, grey);
    }
}

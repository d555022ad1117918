package handloom.image;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A colour picture as video stores it: brightness, and two colour differences at half the width and height. It takes
 * half the memory of red, green and blue, and a grey crop reads a third as much.
 */
public record Planes(Image luma, Image blue, Image red, Colouring colouring) implements Raster {

    @Override
    public int width() {
        return luma.width();
    }

    @Override
    public int height() {
        return luma.height();
    }

    @Override
    public List<byte[]> arrays() {
        return List.of(luma.pixels(), blue.pixels(), red.pixels());
    }

    /** The picture with one change to the brightness, and another to both colour differences. */
    public Planes with(UnaryOperator<Image> ofLuma, UnaryOperator<Image> ofColour) {
        return new Planes(ofLuma.apply(luma), ofColour.apply(blue), ofColour.apply(red), colouring);
    }
}

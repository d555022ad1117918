package handloom.ui.camera;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import java.util.List;
import java.util.Optional;

/**
 * Where the mouse is in a view.
 *
 * @param point in the viewport, in which reach is measured so that handles feel the same at any zoom
 */
public record Pointer(int camera, Vec2 point, Framing.Placement placement, boolean shift) {
    /** A smaller drag is a slip of the mouse. */
    private static final double SMALLEST_POINTS = 6;

    /** The image pixel under the mouse; it may lie outside the image. */
    public Vec2 pixel() {
        return placement.toPixel(point);
    }

    /** From the centre of the first pixel to the centre of the last. */
    public Box imageBounds() {
        return new Box(
                0, 0, placement.framing().imageWidth() - 1, placement.framing().imageHeight() - 1);
    }

    /** The part of the image between opposite corners, unless it is too small to be meant. */
    public Optional<Box> box(List<Vec2> corners) {
        double smallest = SMALLEST_POINTS / placement.pointsPerPixel();
        return Optional.of(Box.around(corners).intersection(imageBounds()))
                .filter(box -> box.width() >= smallest && box.height() >= smallest);
    }

    /** How far an image pixel is from the mouse, in points. */
    public double distance(Vec2 pixel) {
        return placement.toScreen(pixel).distance(point);
    }
}

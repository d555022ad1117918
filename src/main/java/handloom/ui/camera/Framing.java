package handloom.ui.camera;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import java.util.List;

/**
 * How an image sits in a viewport. Turns are whole quarters, so that a box upright on screen is upright in the image.
 *
 * @param zoom 1 where the whole image just fits
 * @param centre the pixel in the middle of the viewport
 * @param quarterTurns clockwise, from 0 to 3
 */
public record Framing(int imageWidth, int imageHeight, double zoom, Vec2 centre, int quarterTurns) {
    private static final double MAX_ZOOM = 40;

    public Framing {
        zoom = Math.clamp(zoom, 1, MAX_ZOOM);
        quarterTurns = Math.floorMod(quarterTurns, 4);
        centre = new Vec2(
                Math.max(0, Math.min(imageWidth - 1, centre.x())), Math.max(0, Math.min(imageHeight - 1, centre.y())));
    }

    public static Framing whole(int imageWidth, int imageHeight) {
        return new Framing(imageWidth, imageHeight, 1, new Vec2((imageWidth - 1) / 2.0, (imageHeight - 1) / 2.0), 0);
    }

    public Framing fitted() {
        return whole(imageWidth, imageHeight).turnedTo(quarterTurns);
    }

    public Framing turnedTo(int turns) {
        return new Framing(imageWidth, imageHeight, zoom, centre, turns);
    }

    public Framing centredOn(Vec2 pixel) {
        return new Framing(imageWidth, imageHeight, zoom, pixel, quarterTurns);
    }

    /** Zooms while the pixel stays where it is on screen; all the way out shows the whole image again. */
    public Framing zoomedAt(Vec2 pixel, double factor) {
        double newZoom = Math.min(MAX_ZOOM, zoom * factor);
        if (newZoom <= 1) {
            return fitted();
        }
        Vec2 newCentre = pixel.plus(centre.minus(pixel).times(zoom / newZoom));
        return new Framing(imageWidth, imageHeight, newZoom, newCentre, quarterTurns);
    }

    /** Centres a box with room round it. The zoom holds while the box's size is about right, so it doesn't pump. */
    public Framing following(Box box) {
        double wanted = Math.min(imageWidth, imageHeight) / (2 * Math.max(1, Math.max(box.width(), box.height())));
        boolean aboutRight = wanted > zoom / 1.4 && wanted < zoom * 1.6;
        return new Framing(imageWidth, imageHeight, aboutRight ? zoom : wanted, box.centre(), quarterTurns);
    }

    /** Width over height, as shown. */
    public double aspect() {
        return quarterTurns % 2 == 0 ? (double) imageWidth / imageHeight : (double) imageHeight / imageWidth;
    }

    /** In a viewport of this size, in points. */
    public Placement in(double width, double height) {
        double shownWidth = quarterTurns % 2 == 0 ? imageWidth : imageHeight;
        double fit = Math.min(width, height * aspect()) / shownWidth;
        return new Placement(this, new Vec2(width / 2, height / 2), zoom * fit);
    }

    /** Maps between image pixels and the points of one viewport. */
    public record Placement(Framing framing, Vec2 middle, double pointsPerPixel) {
        public Vec2 toScreen(Vec2 pixel) {
            return middle.plus(
                    turn(pixel.minus(framing.centre), framing.quarterTurns).times(pointsPerPixel));
        }

        public Box toScreen(Box box) {
            return Box.around(List.of(toScreen(new Vec2(box.x0(), box.y0())), toScreen(new Vec2(box.x1(), box.y1()))));
        }

        public Vec2 toPixel(Vec2 point) {
            return framing.centre.plus(
                    turn(point.minus(middle), 4 - framing.quarterTurns).times(1 / pointsPerPixel));
        }
    }

    /** Turns an offset clockwise on screen, where y points down. */
    static Vec2 turn(Vec2 offset, int quarters) {
        Vec2 turned = offset;
        for (int i = 0; i < quarters; i++) {
            turned = new Vec2(-turned.y(), turned.x());
        }
        return turned;
    }
}

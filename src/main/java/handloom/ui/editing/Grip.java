package handloom.ui.editing;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import java.util.List;
import java.util.Optional;
import javafx.scene.Cursor;

/**
 * The part of a box that the mouse holds, as it lies on screen.
 *
 * @param across -1 for the left edge, 1 for the right, 0 for neither
 * @param down likewise for top and bottom; with both 0, the whole box moves
 */
record Grip(int across, int down) {
    static final Grip WHOLE = new Grip(0, 0);

    private static final double REACH = 5;

    /** The edge or corner of a box on screen that is within reach of a point. */
    static Optional<Grip> onEdge(Box box, Vec2 point) {
        Box within = new Box(box.x0() - REACH, box.y0() - REACH, box.x1() + REACH, box.y1() + REACH);
        Grip grip = new Grip(end(point.x(), box.x0(), box.x1()), end(point.y(), box.y0(), box.y1()));
        return within.contains(point) && !grip.equals(WHOLE) ? Optional.of(grip) : Optional.empty();
    }

    private static int end(double value, double low, double high) {
        double inwards = Math.min(REACH, (high - low) / 4);
        return value < low + inwards ? -1 : value > high - inwards ? 1 : 0;
    }

    /** Two opposite corners of the box after a drag, on screen. */
    List<Vec2> dragged(Box box, Vec2 by) {
        boolean whole = equals(WHOLE);
        return List.of(
                new Vec2(box.x0() + (whole || across < 0 ? by.x() : 0), box.y0() + (whole || down < 0 ? by.y() : 0)),
                new Vec2(box.x1() + (whole || across > 0 ? by.x() : 0), box.y1() + (whole || down > 0 ? by.y() : 0)));
    }

    Cursor cursor() {
        String compass = (down < 0 ? "N" : down > 0 ? "S" : "") + (across < 0 ? "W" : across > 0 ? "E" : "");
        return compass.isEmpty() ? Cursor.MOVE : Cursor.cursor(compass + "_RESIZE");
    }
}

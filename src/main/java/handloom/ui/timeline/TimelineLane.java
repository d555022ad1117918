package handloom.ui.timeline;

import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** A row of the timeline. When it changes, it calls {@link TimelineViewModel#redraw}. */
public interface TimelineLane {
    double height();

    /** Draws from y = 0 down, its title in the gutter included; {@code ink} is the theme's text colour. */
    void paint(GraphicsContext graphics, TimeAxis axis, Color ink);

    /** The mouse went down on the lane. */
    default void pressed() {}

    /** The mouse clicked at x, and the playhead has gone there. */
    default void clicked(TimeAxis axis, double x) {}
}

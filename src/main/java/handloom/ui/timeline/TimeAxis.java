package handloom.ui.timeline;

import handloom.session.Span;
import javafx.scene.canvas.GraphicsContext;

/**
 * Maps frames to x in a pane that shares the timeline's zoom. Frame N fills the stretch from {@code x(N)} to
 * {@code x(N + 1)}.
 */
public record TimeAxis(TimelineViewModel.Window window, double left, double width) {
    /** Room for titles at the left of the timeline and of whatever lines up under it. */
    public static final double GUTTER = 64;

    private static final double RIGHT_MARGIN = 12;

    public static TimeAxis of(TimelineViewModel.Window window, double paneWidth) {
        return new TimeAxis(window, GUTTER, Math.max(1, paneWidth - GUTTER - RIGHT_MARGIN));
    }

    public double pointsPerFrame() {
        return width / window.length();
    }

    public double x(double frame) {
        return left + (frame - window.start()) * pointsPerFrame();
    }

    public double frame(double x) {
        return window.start() + (x - left) / pointsPerFrame();
    }

    public boolean shows(Span span) {
        return span.last() + 1 > window.start() && span.first() < window.start() + window.length();
    }

    /** Fills a span's part of a row, never so thin that a single frame is lost from sight. */
    public void fill(GraphicsContext graphics, Span span, double top, double height) {
        if (shows(span)) {
            double from = Math.max(left, x(span.first()));
            double to = Math.min(left + width, x(span.last() + 1.0));
            graphics.fillRect(from, top, Math.max(1.5, to - from), height);
        }
    }
}

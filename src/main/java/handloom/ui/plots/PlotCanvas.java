package handloom.ui.plots;

import handloom.evaluation.Table;
import handloom.geometry.Vec2;
import handloom.hand.Side;
import handloom.ui.common.CanvasPane;
import handloom.ui.common.LineColours;
import handloom.ui.common.Palette;
import handloom.ui.evaluate.TruthViewModel;
import handloom.ui.timeline.TimeAxis;
import handloom.ui.timeline.TimelineCanvas;
import handloom.ui.timeline.TimelineViewModel;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;

/** Draws a plot on the timeline's axis. Clicking goes there, dragging scrubs, the wheel zooms, other buttons pan. */
final class PlotCanvas extends CanvasPane {
    private static final double TITLE_HEIGHT = 14;

    /** Where frames are finer than the screen, a click finds the worst one this many columns away. */
    private static final int CLICK_REACH = 3;

    private final Plot plot;
    private final PlotsViewModel model;
    private final TimelineViewModel timeline;
    private double pressedFrame;

    PlotCanvas(Plot plot, PlotsViewModel model) {
        this.plot = plot;
        this.model = model;
        timeline = model.document.timeline();
        setId(plot.measure.id());
        setPrefSize(0, 0);
        visibleProperty().bind(plot.chosen);
        managedProperty().bind(plot.chosen);
        widthProperty().subscribe((_, _) -> plot.columns.set((int) axis().width()));
        repaintOn(plot.drawing, timeline.window(), timeline.playhead());
        plot.drawing.subscribe(drawn -> setAccessibleText(title()
                + drawn.map(drawing -> " " + String.join(", ", readings(drawing).values()))
                        .orElse("")));
        setOnMousePressed(event -> {
            pressedFrame = axis().frame(event.getX());
            if (event.isPrimaryButtonDown() && event.getX() >= TimeAxis.GUTTER) {
                model.document.playback().goTo(worstNear((int) pressedFrame));
            }
        });
        setOnMouseDragged(event -> {
            if (event.isPrimaryButtonDown()) {
                model.document.playback().goTo((int) axis().frame(event.getX()));
            } else {
                timeline.pan(pressedFrame - axis().frame(event.getX()));
            }
        });
        setOnScroll(event -> TimelineCanvas.scroll(timeline, axis(), event));
    }

    private TimeAxis axis() {
        return TimeAxis.of(timeline.window().get(), getWidth());
    }

    private int worstNear(int frame) {
        Summary summary = plot.drawing.get().map(Plot.Drawing::summary).orElse(null);
        if (summary == null
                || summary.columns() == summary.span().size()
                || !summary.span().contains(frame)) {
            return frame;
        }
        int column = summary.columnOf(frame);
        return (plot.measure.lowIsWorse ? summary.lows() : summary.highs())
                .frame(column - CLICK_REACH, column + CLICK_REACH)
                .orElse(frame);
    }

    @Override
    protected void paint(GraphicsContext graphics) {
        if (!model.shown.getValue() || !isVisible()) {
            return;
        }
        TimeAxis axis = axis();
        graphics.setFill(ink(0.05));
        graphics.fillRect(axis.left(), 0, axis.width(), getHeight() - 2);
        plot.drawing.get().ifPresent(drawing -> paintLines(graphics, axis, drawing));
        graphics.setTextBaseline(VPos.TOP);
        double x = write(graphics, title(), ink(0.75), axis.left() + 4);
        for (Map.Entry<Integer, String> reading :
                plot.drawing.get().map(this::readings).orElse(Map.of()).entrySet()) {
            x = write(graphics, reading.getValue(), colour(reading.getKey()), x);
        }
        write(graphics, remark(), ink(0.5), x);
        double playhead = axis.x(timeline.playhead().get() + 0.5);
        if (playhead >= axis.left() && playhead <= axis.left() + axis.width()) {
            graphics.setFill(ink(1));
            graphics.fillRect(playhead - 0.75, 0, 1.5, getHeight());
        }
    }

    /** Through the current axis, so an older summary zooms at once and is only coarse for a moment. */
    private void paintLines(GraphicsContext graphics, TimeAxis axis, Plot.Drawing drawing) {
        Summary summary = drawing.summary();
        double low = Math.floor(summary.lows().beyond(0));
        double high = Math.ceil(summary.highs().beyond(1));
        DoubleUnaryOperator y =
                value -> TITLE_HEIGHT + 1 + (getHeight() - TITLE_HEIGHT - 5) * (high - value) / (high - low);
        graphics.save();
        graphics.setFill(ink(0.55));
        graphics.setTextAlign(TextAlignment.RIGHT);
        graphics.fillText(Long.toString((long) high), axis.left() - 6, TITLE_HEIGHT + 4);
        graphics.fillText(Long.toString((long) low), axis.left() - 6, getHeight() - 3);
        graphics.setLineWidth(1.2);
        boolean sparse = axis.pointsPerFrame() * summary.span().size() / summary.columns() > 2;
        for (int line = 0; line < drawing.atPlayhead().size(); line++) {
            graphics.setFill(Palette.faded(colour(line), sparse ? 1 : 0.7));
            graphics.setStroke(colour(line));
            Vec2 last = null;
            for (int column = 0; column < summary.columns(); column++) {
                double x = axis.x((summary.start(column) + summary.start(column + 1)) / 2.0);
                double top = y.applyAsDouble(summary.highs().at(line, column));
                double bottom = y.applyAsDouble(summary.lows().at(line, column));
                if (Double.isNaN(top) || x < axis.left() || x > axis.left() + axis.width()) {
                    last = null;
                    continue;
                }
                if (last != null && sparse) {
                    graphics.strokeLine(last.x(), last.y(), x, (top + bottom) / 2);
                }
                // Bars that reach to their neighbours are many times cheaper to draw than a path with as many turns.
                double from = last == null || sparse ? top : Math.min(top, last.y());
                double to = last == null || sparse ? bottom : Math.max(bottom, last.y());
                graphics.fillRect(x - 0.7, from - 0.7, 1.4, to - from + 1.4);
                last = new Vec2(x, (top + bottom) / 2);
            }
        }
        graphics.restore();
    }

    private String title() {
        return plot.measure.title
                + (plot.measure == Measure.REPROJECTION
                        ? ", " + model.document.hand().get().label() + " hand"
                        : "");
    }

    private String remark() {
        if (plot.measure == Measure.ERROR && model.truth.loaded().get().isEmpty()) {
            return TruthViewModel.NONE;
        }
        if (plot.drawing.get().filter(Plot.Drawing::complete).isEmpty()) {
            return "measuring…";
        }
        return plot.measure == Measure.REPROJECTION && timeline.window().get().length() > Plot.NETWORK_REACH
                ? "measured within " + Plot.NETWORK_REACH + " frames of the playhead"
                : "";
    }

    /** The values at the playhead, by line. */
    private Map<Integer, String> readings(Plot.Drawing drawing) {
        Map<Integer, String> readings = new TreeMap<>();
        for (int line = 0; line < drawing.atPlayhead().size(); line++) {
            float value = drawing.atPlayhead().get(line);
            String number = plot.measure == Measure.VIEWS
                    ? Integer.toString((int) value)
                    : Table.number(value, plot.measure == Measure.CONFIDENCE ? 2 : 1);
            if (plot.measure == Measure.REPROJECTION) {
                readings.put(
                        line,
                        model.document
                                        .session()
                                        .recording()
                                        .rig()
                                        .cameras()
                                        .get(line)
                                        .name() + " " + number);
            } else if (!Float.isNaN(value)) {
                readings.put(line, Side.values()[line].label() + " " + number);
            }
        }
        return readings;
    }

    private Color colour(int line) {
        return plot.measure == Measure.REPROJECTION ? LineColours.of(line) : Palette.of(Side.values()[line]);
    }

    /** Returns where the next words go. */
    private static double write(GraphicsContext graphics, String words, Color colour, double x) {
        graphics.setFill(colour);
        graphics.fillText(words, x, 1);
        return x + widthOf(graphics, words) + 12;
    }
}

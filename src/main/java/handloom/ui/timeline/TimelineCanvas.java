package handloom.ui.timeline;

import handloom.ui.common.CanvasPane;
import handloom.ui.common.Changes;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/** A ruler over the lanes. Dragging the ruler scrubs, dragging in lanes selects, the wheel zooms, other buttons pan. */
public final class TimelineCanvas extends CanvasPane {
    public static final double RULER_HEIGHT = 20;

    private static final double FOOT_HEIGHT = 7;
    private static final double LEAST_TICK_GAP = 64;
    private static final double CLICK_SLACK = 3;

    private final TimelineViewModel model;
    private final Playback playback;
    private double pressedX;
    private double pressedFrame;
    private int pressedLane;
    private boolean moved;

    public TimelineCanvas(TimelineViewModel model, Playback playback) {
        this.model = model;
        this.playback = playback;
        setId("timeline");
        setMinHeight(USE_PREF_SIZE);
        repaintOn(model.playhead(), model.window(), model.selection(), model.redraws(), model.lanes());
        Changes.on(this::requestLayout, model.lanes());
        setOnMousePressed(this::press);
        setOnMouseDragged(this::drag);
        setOnMouseReleased(this::release);
        setOnScroll(event -> scroll(model, axis(), event));
    }

    public TimeAxis axis() {
        return TimeAxis.of(model.window().get(), getWidth());
    }

    /** The y at which a lane starts; one past the last lane gives their end. */
    public double top(int lane) {
        return RULER_HEIGHT
                + model.lanes().stream()
                        .limit(lane)
                        .mapToDouble(TimelineLane::height)
                        .sum();
    }

    @Override
    protected double computePrefHeight(double width) {
        return top(model.lanes().size()) + FOOT_HEIGHT;
    }

    @Override
    protected double computePrefWidth(double height) {
        return 0;
    }

    @Override
    protected void paint(GraphicsContext graphics) {
        TimeAxis axis = axis();
        graphics.setTextBaseline(VPos.CENTER);
        paintRuler(graphics, axis);
        for (int i = 0; i < model.lanes().size(); i++) {
            graphics.save();
            graphics.translate(0, top(i));
            model.lanes().get(i).paint(graphics, axis, ink(1));
            graphics.restore();
        }
        model.selection().get().ifPresent(selection -> {
            double top = top(selection.firstLane());
            double height = top(selection.lastLane() + 1) - top;
            graphics.setFill(ink(0.22));
            axis.fill(graphics, selection.span(), top, height);
            graphics.setFill(ink(0.9));
            axis.fill(graphics, selection.span(), top, 1);
            axis.fill(graphics, selection.span(), top + height - 1, 1);
        });
        paintPlayhead(graphics, axis);
        if (axis.window().length() < model.frameCount()) {
            double pointsPerFrame = axis.width() / model.frameCount();
            graphics.setFill(ink(0.35));
            graphics.fillRoundRect(
                    axis.left() + axis.window().start() * pointsPerFrame,
                    getHeight() - 5,
                    Math.max(8, axis.window().length() * pointsPerFrame),
                    3,
                    3,
                    3);
        }
    }

    private void paintRuler(GraphicsContext graphics, TimeAxis axis) {
        int step = 1;
        for (int i = 0; step * axis.pointsPerFrame() < LEAST_TICK_GAP && step < model.frameCount(); i++) {
            step = i % 3 == 1 ? step * 5 / 2 : step * 2;
        }
        graphics.setFill(ink(0.55));
        for (int frame = (int) Math.ceil(axis.window().start() / step) * step;
                axis.x(frame + 0.5) < axis.left() + axis.width();
                frame += step) {
            double x = Math.floor(axis.x(frame + 0.5));
            graphics.fillRect(x, RULER_HEIGHT - 7, 1, 6);
            String number = Integer.toString(frame);
            if (x + 4 + widthOf(graphics, number) <= getWidth()) {
                graphics.fillText(number, x + 4, RULER_HEIGHT / 2);
            }
        }
    }

    private void paintPlayhead(GraphicsContext graphics, TimeAxis axis) {
        double x = axis.x(model.playhead().get() + 0.5);
        if (x >= axis.left() && x <= axis.left() + axis.width()) {
            graphics.setFill(ink(1));
            graphics.fillRect(x - 0.75, 8, 1.5, top(model.lanes().size()) - 8);
            graphics.fillPolygon(new double[] {x - 5, x + 5, x + 5, x, x - 5}, new double[] {3, 3, 9, 14, 9}, 5);
        }
    }

    /** The nearest lane, or -1 in the ruler. */
    private int laneAt(double y) {
        int lane = -1;
        while (lane + 1 < model.lanes().size() && y >= top(lane + 1)) {
            lane++;
        }
        return lane;
    }

    private int frameAt(double x) {
        TimeAxis axis = axis();
        return (int) Math.floor(axis.frame(Math.max(axis.left(), Math.min(axis.left() + axis.width() - 1e-6, x))));
    }

    private void press(MouseEvent event) {
        requestFocus();
        pressedX = event.getX();
        pressedFrame = axis().frame(pressedX);
        pressedLane = laneAt(event.getY());
        moved = false;
        if (event.getButton() != MouseButton.PRIMARY) {
            return;
        }
        if (pressedLane < 0) {
            playback.goTo(frameAt(pressedX));
        } else {
            model.lanes().get(pressedLane).pressed();
        }
    }

    private void drag(MouseEvent event) {
        moved |= Math.abs(event.getX() - pressedX) > CLICK_SLACK;
        if (event.getButton() != MouseButton.PRIMARY) {
            model.pan(pressedFrame - axis().frame(event.getX()));
        } else if (pressedLane < 0) {
            playback.goTo(frameAt(event.getX()));
        } else if (moved) {
            model.select(frameAt(pressedX), frameAt(event.getX()), pressedLane, Math.max(0, laneAt(event.getY())));
            playback.goTo(frameAt(event.getX()));
        }
    }

    private void release(MouseEvent event) {
        // On a busy machine the last move before the release may never arrive.
        drag(event);
        if (event.getButton() != MouseButton.PRIMARY || moved || pressedLane < 0 || pressedX < TimeAxis.GUTTER) {
            return;
        }
        if (event.isShiftDown()) {
            model.select(model.playhead().get(), frameAt(pressedX), pressedLane, pressedLane);
        } else {
            model.clearSelection();
            playback.goTo(frameAt(pressedX));
            model.lanes().get(pressedLane).clicked(axis(), pressedX);
        }
    }

    /** What the wheel does in any pane that shares the timeline's axis. */
    public static void scroll(TimelineViewModel model, TimeAxis axis, ScrollEvent event) {
        model.pan(-event.getDeltaX() / axis.pointsPerFrame());
        model.zoom(Math.pow(1.008, event.getDeltaY()), axis.frame(event.getX()));
    }
}

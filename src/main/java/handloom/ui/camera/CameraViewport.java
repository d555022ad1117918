package handloom.ui.camera;

import handloom.geometry.Vec2;
import handloom.ui.common.CanvasPane;
import handloom.ui.common.Palette;
import handloom.ui.common.Picture;
import java.util.Objects;
import java.util.OptionalInt;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** One camera's picture. It zooms and pans; overlays draw on it, and tools have its primary button. */
public final class CameraViewport extends CanvasPane {
    private static final double CLICK_SLACK = 3;
    private static final double ZOOM_PER_SCROLL_POINT = 1.006;

    private final CameraGridViewModel grid;
    private final ViewportModel model;
    private final Picture.Texture texture = new Picture.Texture();
    private Tool.@Nullable Gesture offered;
    private Tool.@Nullable Gesture held;
    private Vec2 pressedAt = new Vec2(0, 0);
    private Vec2 pannedPixel = new Vec2(0, 0);

    CameraViewport(CameraGridViewModel grid, ViewportModel model) {
        this.grid = grid;
        this.model = model;
        setId("view" + model.index());
        setAccessibleText("Camera " + model.name());
        repaintOn(model.picture(), model.framing(), model.remark(), grid.redraws(), grid.overlays(), grid.active());
        setOnMouseMoved(this::hover);
        setOnMouseExited(_ -> {
            grid.hover(OptionalInt.empty());
            offer(null);
        });
        setOnMousePressed(this::press);
        setOnMouseDragged(this::drag);
        setOnMouseReleased(this::release);
        setOnScroll(this::scroll);
        setOnZoom(event -> zoom(new Vec2(event.getX(), event.getY()), event.getZoomFactor()));
        grid.dragging().subscribe(dragging -> {
            if (!dragging && held != null) {
                held.cancel();
                held = null;
            }
        });
    }

    public Framing.Placement placement() {
        return model.framing().get().in(getWidth(), getHeight());
    }

    @Override
    protected void paint(GraphicsContext graphics) {
        graphics.setFill(Palette.BACKDROP);
        graphics.fillRect(0, 0, getWidth(), getHeight());
        Sketch sketch = new Sketch(model.index(), graphics, placement());
        model.picture().get().ifPresent(picture -> sketch.cover(texture.of(picture)));
        grid.overlays().forEach(overlay -> overlay.paint(sketch));
        if (offered != null) {
            offered.hint(sketch);
        }
        String remark = model.remark().get();
        boolean active = grid.active().get() == model.index() && grid.views().size() > 1;
        sketch.tag(
                new Vec2(5, getHeight() - 5),
                remark.isEmpty() ? model.name() : model.name() + " · " + remark,
                active ? Color.gray(0.85) : Palette.faded(Palette.BACKDROP, 0.7),
                active ? Palette.BACKDROP : Color.gray(0.75));
    }

    private Pointer pointer(MouseEvent event) {
        return new Pointer(model.index(), new Vec2(event.getX(), event.getY()), placement(), event.isShiftDown());
    }

    private Tool.@Nullable Gesture gestureAt(Pointer pointer) {
        return grid.tools().stream()
                .map(tool -> tool.at(pointer))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private void hover(MouseEvent event) {
        grid.hover(OptionalInt.of(model.index()));
        offer(gestureAt(pointer(event)));
    }

    private void offer(Tool.@Nullable Gesture gesture) {
        offered = gesture;
        if (held == null) {
            setCursor(gesture == null ? Cursor.DEFAULT : gesture.cursor());
        }
        repaint();
    }

    private void press(MouseEvent event) {
        requestFocus();
        if (!grid.enlarged().get()) {
            grid.choose(model.index());
        }
        Pointer pointer = pointer(event);
        pressedAt = pointer.point();
        pannedPixel = pointer.pixel();
        if (event.getButton() == MouseButton.PRIMARY) {
            held = gestureAt(pointer);
        }
        offer(null);
    }

    private void drag(MouseEvent event) {
        Pointer pointer = pointer(event);
        if (held != null) {
            if (grid.dragging().get() || pointer.point().distance(pressedAt) > CLICK_SLACK) {
                grid.dragging().set(true);
                held.drag(pointer);
            }
        } else if (!event.isPrimaryButtonDown()) {
            setCursor(Cursor.CLOSED_HAND);
            model.reframe(framing -> framing.centredOn(framing.centre().plus(pannedPixel.minus(pointer.pixel()))));
        }
    }

    private void release(MouseEvent event) {
        if (event.getButton() != MouseButton.PRIMARY) {
            return;
        }
        // On a busy machine the moves before the release may never arrive.
        if (held != null) {
            drag(event);
        }
        Tool.Gesture gesture = held;
        held = null;
        if (gesture != null && grid.dragging().get()) {
            gesture.release(pointer(event));
            grid.dragging().set(false);
        } else if (pointer(event).point().distance(pressedAt) <= CLICK_SLACK) {
            grid.choose(model.index());
            if (event.getClickCount() == 2) {
                grid.enlarged().set(!grid.enlarged().get());
            } else if (gesture != null) {
                gesture.click();
            }
        }
    }

    private void scroll(ScrollEvent event) {
        zoom(new Vec2(event.getX(), event.getY()), Math.pow(ZOOM_PER_SCROLL_POINT, event.getDeltaY()));
    }

    private void zoom(Vec2 point, double factor) {
        Vec2 pixel = placement().toPixel(point);
        model.reframe(framing -> framing.zoomedAt(pixel, factor));
        offer(null);
    }
}

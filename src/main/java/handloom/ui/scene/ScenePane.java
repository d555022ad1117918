package handloom.ui.scene;

import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.ui.common.CanvasPane;
import handloom.ui.common.Palette;
import handloom.ui.common.Workers;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseEvent;
import javafx.scene.paint.Color;

/** The 3D pane. Dragging orbits, another button pans, the wheel zooms and a double click starts afresh. */
public final class ScenePane extends CanvasPane {
    private static final double RADIANS_PER_POINT = 0.008;

    private final SceneViewModel model;
    private final SkinRenderer renderer;
    private Vec2 lastPoint = new Vec2(0, 0);

    public ScenePane(SceneViewModel model, Workers workers) {
        this.model = model;
        renderer = Platform.isSupported(ConditionalFeature.SCENE3D)
                ? new GpuSkinRenderer(workers)
                : new CpuSkinRenderer(workers);
        setId("scene");
        setMinSize(160, 100);
        setCursor(Cursor.OPEN_HAND);
        renderer.layer().setManaged(false);
        renderer.layer().setMouseTransparent(true);
        renderer.layer().opacityProperty().bind(model.seeThrough().map(clear -> clear ? 0.4 : 1));
        getChildren().add(renderer.layer());
        repaintOn(model.redraws());
        setOnMousePressed(event -> lastPoint = new Vec2(event.getX(), event.getY()));
        setOnMouseDragged(this::drag);
        setOnScroll(event -> model.orbit().set(model.orbit().get().zoomed(Math.pow(1.004, -event.getDeltaY()))));
        setOnMouseClicked(event -> {
            if (event.getClickCount() == 2) {
                model.orbit().set(Orbit.START);
            }
        });
    }

    @Override
    protected void paint(GraphicsContext graphics) {
        Camera eye = model.eye((int) Math.ceil(getWidth()), (int) Math.ceil(getHeight()));
        Figures figures = model.figures();
        renderer.show(figures.skins(), eye);
        for (Figures.Line line : figures.lines()) {
            Vec2 from = eye.project(line.from());
            Vec2 to = eye.project(line.to());
            if (from != null && to != null && (eye.sees(line.from()) || eye.sees(line.to()))) {
                Color colour = line.colour();
                graphics.setStroke(colour == null ? ink(line.opacity()) : Palette.faded(colour, line.opacity()));
                graphics.strokeLine(from.x(), from.y(), to.x(), to.y());
            }
        }
        graphics.setFill(ink(0.6));
        for (Figures.Caption caption : figures.captions()) {
            Vec2 point = eye.project(caption.point());
            if (point != null) {
                write(graphics, caption.text(), point.x() + 6, point.y() + 14);
            }
        }
        if (model.resting().get().isPresent()) {
            write(graphics, "Nothing tracked yet", 10, 18);
        }
    }

    private void drag(MouseEvent event) {
        Vec2 point = new Vec2(event.getX(), event.getY());
        Vec2 moved = point.minus(lastPoint);
        lastPoint = point;
        if (event.isPrimaryButtonDown()) {
            model.orbit().set(model.orbit().get().turned(moved.x() * RADIANS_PER_POINT, moved.y() * RADIANS_PER_POINT));
        } else {
            model.pan(moved.times(1 / getHeight()));
        }
    }
}

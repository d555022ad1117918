package handloom.ui.editing;

import handloom.geometry.Camera;
import handloom.geometry.Ray;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.session.Edit;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.Overlay;
import handloom.ui.camera.Sketch;
import handloom.ui.common.Palette;
import handloom.ui.document.FrameViewModel;
import java.util.List;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Pins as rings and, for the dragged or selected one, its epipolar curve in the other views. */
public final class PinOverlay implements Overlay {
    private static final int CURVE_PIECES = 120;
    private static final double NEAREST_MM = 30;
    private static final double FARTHEST_MM = 10_000;

    private final FrameViewModel frame;
    private final EditViewModel editing;
    private final DisplayOptions options;

    public PinOverlay(FrameViewModel frame, EditViewModel editing, DisplayOptions options) {
        this.frame = frame;
        this.editing = editing;
        this.options = options;
    }

    @Override
    public void paint(Sketch sketch) {
        if (!options.shows(options.skeletons())) {
            return;
        }
        for (Edit edit : frame.shown().get().edits()) {
            if (edit instanceof Edit.Pin pin && pin.camera() == sketch.camera()) {
                sketch.pen(Palette.of(pin.side()), 2);
                sketch.ring(pin.pixel(), 5);
            }
        }
        List<Camera> cameras = frame.shown().get().hands().cameras();
        frame.shown()
                .get()
                .draft()
                .or(() -> editing.selected()
                        .get()
                        .filter(Edit.Pin.class::isInstance)
                        .map(Edit.Pin.class::cast))
                .filter(_ -> !cameras.isEmpty())
                .ifPresent(pin -> {
                    if (pin.camera() == sketch.camera()) {
                        sketch.pen(Color.WHITE, 2);
                        sketch.ring(pin.pixel(), 5);
                    } else {
                        paintCurve(sketch, cameras.get(pin.camera()).ray(pin.pixel()), cameras.get(sketch.camera()));
                    }
                });
    }

    /** A lens bends the ray, so it goes in pieces, which are shortest near its origin. */
    private static void paintCurve(Sketch sketch, @Nullable Ray ray, Camera camera) {
        sketch.pen(Palette.faded(Color.WHITE, 0.85), 1);
        Vec2 previous = null;
        for (int i = 0; ray != null && i <= CURVE_PIECES; i++) {
            Vec3 point = ray.at(NEAREST_MM * Math.pow(FARTHEST_MM / NEAREST_MM, (double) i / CURVE_PIECES));
            Vec2 pixel = camera.sees(point) ? camera.project(point) : null;
            sketch.line(previous, pixel);
            previous = pixel;
        }
    }
}

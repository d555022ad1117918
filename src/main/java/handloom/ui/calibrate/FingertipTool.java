package handloom.ui.calibrate;

import handloom.formats.Keypoints2d;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.synthetic.Gesture;
import handloom.ui.camera.Overlay;
import handloom.ui.camera.Pointer;
import handloom.ui.camera.Sketch;
import handloom.ui.camera.Tool;
import handloom.ui.common.Palette;
import handloom.ui.common.Words;
import java.util.Comparator;
import java.util.Optional;
import javafx.scene.Cursor;
import org.jspecify.annotations.Nullable;

/** A click marks the chosen fingertip and moves on to the next; a drag moves a mark, and Shift-click removes one. */
final class FingertipTool implements Tool, Overlay {
    private static final double REACH = 6;

    private final SensorViewModel model;

    FingertipTool(SensorViewModel model) {
        this.model = model;
    }

    static String name(Keypoint tip) {
        return Words.capitalised(tip.label().replace("_tip", "").replace('_', ' '));
    }

    @Override
    public void paint(Sketch sketch) {
        for (Keypoints2d.Point point : model.shownPoints(sketch.camera())) {
            sketch.pen(Palette.of(point.side()), 1.5);
            sketch.ring(point.pixel(), 3.5);
            Vec2 place = sketch.placement().toScreen(point.pixel());
            sketch.graphics().fillText(name(point.keypoint()).substring(0, 1), place.x() + 6, place.y() - 6);
        }
        model.registration
                .get()
                .ifPresent(solved -> SolutionPane.ringOutliers(sketch, solved.solution(), model.shownFrame()));
    }

    @Override
    public @Nullable Gesture at(Pointer pressed) {
        if (model.jobs.busy.get() || !pressed.imageBounds().contains(pressed.pixel())) {
            return null;
        }
        Optional<Keypoints2d.Point> near = model.shownPoints(pressed.camera()).stream()
                .filter(point -> pressed.distance(point.pixel()) < REACH)
                .min(Comparator.comparingDouble(point -> pressed.distance(point.pixel())));
        return new Gesture() {
            @Override
            public Cursor cursor() {
                return Cursor.CROSSHAIR;
            }

            @Override
            public void hint(Sketch sketch) {
                sketch.tag(
                        pressed.point().plus(new Vec2(14, 28)),
                        name(model.finger.get()),
                        Palette.of(model.side.get()),
                        Palette.BACKDROP);
            }

            @Override
            public void drag(Pointer pointer) {
                near.filter(_ -> pointer.imageBounds().contains(pointer.pixel()))
                        .ifPresent(point -> model.place(new Keypoints2d.Point(
                                point.frame(), point.camera(), point.side(), point.keypoint(), pointer.pixel())));
            }

            @Override
            public void release(Pointer pointer) {
                drag(pointer);
            }

            @Override
            public void click() {
                if (pressed.shift()) {
                    near.ifPresent(model::remove);
                } else {
                    model.place(new Keypoints2d.Point(
                            model.shownFrame(),
                            pressed.camera(),
                            model.side.get(),
                            model.finger.get(),
                            pressed.pixel()));
                    model.nextFinger();
                }
            }

            @Override
            public void cancel() {
                near.ifPresent(model::place);
            }
        };
    }
}

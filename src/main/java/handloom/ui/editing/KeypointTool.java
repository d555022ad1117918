package handloom.ui.editing;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.session.Edit;
import handloom.synthetic.Gesture;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.Pointer;
import handloom.ui.camera.Sketch;
import handloom.ui.camera.Tool;
import handloom.ui.common.Palette;
import handloom.ui.document.FrameViewModel;
import handloom.ui.document.SessionViewModel;
import java.util.Optional;
import javafx.scene.Cursor;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Drags a keypoint, which pins it there. */
public final class KeypointTool implements Tool {
    private static final double REACH_POINTS = 5;

    private final SessionViewModel document;
    private final FrameViewModel frame;
    private final EditViewModel editing;
    private final DisplayOptions options;

    public KeypointTool(
            SessionViewModel document, FrameViewModel frame, EditViewModel editing, DisplayOptions options) {
        this.document = document;
        this.frame = frame;
        this.editing = editing;
        this.options = options;
    }

    @Override
    public @Nullable Gesture at(Pointer pointer) {
        if (pointer.shift() || !options.shows(options.skeletons())) {
            return null;
        }
        FrameViewModel.Shown shown = frame.shown().get();
        Edit.Pin nearest = null;
        double reach = REACH_POINTS;
        for (Hand hand : shown.hands().shownIn(pointer.camera())) {
            @Nullable Vec2[] pixels = shown.hands().pixels(hand, pointer.camera());
            for (int k = 0; k < pixels.length; k++) {
                Vec2 pixel = pixels[k];
                if (pixel != null && pointer.distance(pixel) < reach) {
                    reach = pointer.distance(pixel);
                    nearest = new Edit.Pin(shown.frame(), pointer.camera(), hand.side(), Keypoint.values()[k], pixel);
                }
            }
        }
        return nearest == null ? null : new Dragging(nearest);
    }

    private final class Dragging implements Gesture {
        private final Edit.Pin start;

        Dragging(Edit.Pin start) {
            this.start = start;
        }

        @Override
        public Cursor cursor() {
            return Cursor.HAND;
        }

        @Override
        public void hint(Sketch sketch) {
            if (frame.shown().get().frame() == start.frame()) {
                sketch.pen(Color.WHITE, 1.5);
                sketch.ring(start.pixel(), 6);
                sketch.tag(
                        sketch.placement().toScreen(start.pixel()).plus(new Vec2(10, -8)),
                        start.keypoint().label().replace('_', ' '),
                        Palette.BACKDROP,
                        Palette.of(start.side()));
            }
        }

        private Edit.Pin pin(Pointer pointer) {
            Box image = pointer.imageBounds();
            Vec2 pixel = new Vec2(
                    Math.max(0, Math.min(image.x1(), pointer.pixel().x())),
                    Math.max(0, Math.min(image.y1(), pointer.pixel().y())));
            return new Edit.Pin(start.frame(), start.camera(), start.side(), start.keypoint(), pixel);
        }

        @Override
        public void drag(Pointer pointer) {
            document.playback().goTo(start.frame());
            document.hand().set(start.side());
            frame.draftPin().set(Optional.of(pin(pointer)));
        }

        @Override
        public void release(Pointer pointer) {
            editing.pin(pin(pointer));
        }

        @Override
        public void click() {
            document.hand().set(start.side());
            editing.selected()
                    .set(frame.shown().get().edits().stream()
                            .filter(edit -> edit instanceof Edit.Pin pin
                                    && pin.camera() == start.camera()
                                    && pin.side() == start.side()
                                    && pin.keypoint() == start.keypoint())
                            .findFirst());
        }

        @Override
        public void cancel() {
            frame.draftPin().set(Optional.empty());
        }
    }
}

package handloom.ui.live;

import handloom.geometry.Box;
import handloom.hand.Side;
import handloom.live.Live;
import handloom.synthetic.Gesture;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.Overlay;
import handloom.ui.camera.Pointer;
import handloom.ui.camera.Sketch;
import handloom.ui.camera.Tool;
import handloom.ui.common.Palette;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Cursor;

/** A drag round a hand starts it afresh from there. The box lasts only as long as the drag. */
final class LiveBoxTool implements Tool, Overlay {
    private final Live live;
    private final CameraGridViewModel grid;
    private final ObservableValue<Side> hand;
    private Map<Integer, Box> draft = Map.of();

    LiveBoxTool(Live live, CameraGridViewModel grid, ObservableValue<Side> hand) {
        this.live = live;
        this.grid = grid;
        this.hand = hand;
    }

    @Override
    public void paint(Sketch sketch) {
        Box box = draft.get(sketch.camera());
        if (box != null) {
            sketch.pen(Palette.of(hand.getValue()), 2);
            sketch.box(box);
        }
    }

    @Override
    public Gesture at(Pointer start) {
        return new Gesture() {
            @Override
            public Cursor cursor() {
                return Cursor.CROSSHAIR;
            }

            @Override
            public void drag(Pointer pointer) {
                show(box(pointer).map(box -> Map.of(start.camera(), box)).orElse(Map.of()));
            }

            @Override
            public void release(Pointer pointer) {
                box(pointer).ifPresent(box -> live.startFrom(hand.getValue(), start.camera(), box));
                cancel();
            }

            @Override
            public void click() {}

            @Override
            public void cancel() {
                show(Map.of());
            }

            private Optional<Box> box(Pointer pointer) {
                return pointer.box(List.of(start.pixel(), pointer.pixel()));
            }
        };
    }

    private void show(Map<Integer, Box> boxes) {
        draft = boxes;
        grid.redraw();
    }
}

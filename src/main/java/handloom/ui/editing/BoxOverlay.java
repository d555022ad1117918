package handloom.ui.editing;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.session.Edit;
import handloom.session.Label;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.Overlay;
import handloom.ui.camera.Sketch;
import handloom.ui.common.Palette;
import handloom.ui.common.Words;
import handloom.ui.document.FrameViewModel;
import java.util.List;
import java.util.Optional;
import javafx.scene.paint.Color;

/** Boxes with their tags: a drawn one is bold with handles, a tracked one thin, an interpolated one dashed. */
public final class BoxOverlay implements Overlay {
    private final FrameViewModel frame;
    private final EditViewModel editing;
    private final DisplayOptions options;

    public BoxOverlay(FrameViewModel frame, EditViewModel editing, DisplayOptions options) {
        this.frame = frame;
        this.editing = editing;
        this.options = options;
    }

    @Override
    public void paint(Sketch sketch) {
        FrameViewModel.Shown shown = frame.shown().get();
        Optional<Edit.DrawnBox> draft =
                editing.draftBox().get().filter(box -> box.camera() == sketch.camera() && box.frame() == shown.frame());
        for (Label label : options.shows(options.boxes()) ? shown.labels() : List.<Label>of()) {
            if (label.camera() == sketch.camera()
                    && draft.filter(box -> box.side() == label.side()).isEmpty()) {
                paint(sketch, label, editing.selected().get().equals(Optional.of(editing.asEdit(label))));
            }
        }
        draft.ifPresent(
                box -> paint(sketch, new Label(box.camera(), box.side(), box.box(), Label.Source.DRAWN, null), true));
    }

    private static void paint(Sketch sketch, Label label, boolean selected) {
        Color colour = Palette.of(label.side());
        Box box = label.box();
        Box onScreen = sketch.placement().toScreen(box);
        boolean drawn = label.source() == Label.Source.DRAWN;
        boolean interpolated = label.source() == Label.Source.INTERPOLATED;
        sketch.pen(Palette.HALO, drawn ? 4 : 2.5);
        sketch.box(box);
        if (interpolated) {
            sketch.pen(colour, 1.5, 5, 4);
        } else {
            sketch.pen(colour, drawn ? 2 : 1);
        }
        sketch.box(box);
        Vec2 middle = sketch.placement().middle();
        if (onScreen.overlap(new Box(0, 0, 2 * middle.x(), 2 * middle.y())) > 0) {
            sketch.tag(
                    new Vec2(onScreen.x0() - 1, onScreen.y0() - 1),
                    Words.capitalised(label.side().label()) + (interpolated ? " · interpolated" : ""),
                    drawn ? colour : Palette.faded(Palette.BACKDROP, 0.8),
                    drawn ? Palette.BACKDROP : colour);
        }
        if (drawn) {
            sketch.pen(selected ? Color.WHITE : colour, 1);
            for (double x : new double[] {box.x0(), box.x1()}) {
                sketch.dot(new Vec2(x, box.y0()), 3.5);
                sketch.dot(new Vec2(x, box.y1()), 3.5);
            }
        }
    }
}

package handloom.ui.editing;

import handloom.geometry.Vec2;
import handloom.session.Edit;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.Overlay;
import handloom.ui.camera.Sketch;
import handloom.ui.common.Palette;
import handloom.ui.common.Words;
import handloom.ui.document.FrameViewModel;
import java.util.List;
import java.util.Locale;
import javafx.scene.paint.Color;

/** Names, in a corner of each view, the marks that cover the frame: they explain why a hand is missing or fixed. */
public final class MarkOverlay implements Overlay {
    private final FrameViewModel frame;
    private final DisplayOptions options;

    public MarkOverlay(FrameViewModel frame, DisplayOptions options) {
        this.frame = frame;
        this.options = options;
    }

    @Override
    public void paint(Sketch sketch) {
        double y = 5;
        for (Edit edit :
                options.bare().get() ? List.<Edit>of() : frame.shown().get().edits()) {
            // What holds for all views is said once, in the first.
            boolean here = sketch.camera() == (edit instanceof Edit.InView inView ? inView.camera() : 0);
            if (here && edit instanceof Edit.Mark && !(edit instanceof Edit.Interpolated)) {
                String state = Words.kind(edit);
                String text = edit instanceof Edit.OfHand ofHand
                        ? Words.capitalised(ofHand.side().label()) + " hand " + state.toLowerCase(Locale.ROOT)
                        : state;
                y += Sketch.TAG_HEIGHT + 2;
                sketch.tag(
                        new Vec2(5, y),
                        text,
                        Palette.faded(Palette.BACKDROP, 0.8),
                        edit instanceof Edit.Approved ? Palette.APPROVED : Color.WHITE);
            }
        }
    }
}

package handloom.ui.editing;

import handloom.hand.Side;
import handloom.session.Edit;
import handloom.session.Edits;
import handloom.session.FrameSet;
import handloom.session.Span;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.document.SessionViewModel;

/** Marks over the selected frames, or over the current one. Asking again where a mark already stands takes it off. */
public final class RangeEdits {
    private final SessionViewModel document;
    private final CameraGridViewModel grid;
    private final EditViewModel editing;

    public RangeEdits(SessionViewModel document, CameraGridViewModel grid, EditViewModel editing) {
        this.document = document;
        this.grid = grid;
        this.editing = editing;
    }

    /** With no selection, from here to the hand's next box. */
    void absent() {
        FrameSet absent = edits().absent(hand());
        Span standing = absent.spanAt(document.frame());
        Span span = document.timeline()
                .selectedSpan()
                .orElseGet(() -> standing == null
                        ? edits().absentFrom(document.frame(), hand()).span()
                        : new Span(document.frame(), standing.last()));
        toggle(new Edit.Absent(hand(), span), absent);
    }

    void hide() {
        int camera = grid.active().get();
        toggle(new Edit.Hidden(hand(), camera, target()), edits().hidden(hand(), camera));
    }

    void swap() {
        toggle(new Edit.Swapped(target()), edits().swapped());
    }

    void discard() {
        toggle(new Edit.Discarded(target()), edits().discarded());
    }

    /** Between the drawn boxes on either side of the playhead; on the last box, back to the one before. */
    void interpolate() {
        int camera = grid.active().get();
        edits().interpolationAround(document.frame(), hand(), camera)
                .or(() -> edits().interpolationAround(Math.max(0, document.frame() - 1), hand(), camera))
                .ifPresentOrElse(
                        mark -> toggle(mark, edits().interpolated(hand(), camera)),
                        () -> document.messages()
                                .say("To interpolate, draw the %s hand's box in %s before and after this frame."
                                        .formatted(
                                                hand().label(),
                                                grid.activeView().name())));
    }

    private void toggle(Edit.Mark mark, FrameSet marked) {
        if (FrameSet.of(mark.span()).minus(marked).isEmpty()) {
            document.follow(document.session().remove(mark), "Removed: " + editing.describe(mark));
        } else {
            document.follow(document.session().add(mark), editing.describe(mark));
        }
    }

    private Span target() {
        return document.timeline().selectedSpan().orElse(Span.of(document.frame()));
    }

    private Edits edits() {
        return document.snapshot().get().edits();
    }

    private Side hand() {
        return document.hand().get();
    }
}

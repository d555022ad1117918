package handloom.ui.editing;

import handloom.session.Edit;
import handloom.session.Edits;
import handloom.session.Label;
import handloom.session.Session;
import handloom.session.Span;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.common.Changes;
import handloom.ui.common.Words;
import handloom.ui.document.FrameViewModel;
import handloom.ui.document.SessionViewModel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Boxes and pins, the selected edit, and undo. {@link RangeEdits} has the marks over frames. */
public final class EditViewModel {
    private final SessionViewModel document;
    private final FrameViewModel frame;
    private final CameraGridViewModel grid;
    private final Session session;
    private final ObjectProperty<Optional<Edit>> selected = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Edit.DrawnBox>> draftBox = new SimpleObjectProperty<>(Optional.empty());
    private Optional<NewBox> newBox = Optional.empty();

    /** A box that replaced none, and the count of actions once it was drawn. */
    private record NewBox(Edit.DrawnBox box, int actions) {}

    public EditViewModel(SessionViewModel document, FrameViewModel frame, CameraGridViewModel grid) {
        this.document = document;
        this.frame = frame;
        this.grid = grid;
        session = document.session();
        Changes.on(this::dropStaleSelection, document.timeline().playhead(), document.snapshot());
        Changes.on(grid::redraw, selected, draftBox, document.hand());
    }

    /** Always one that covers the playhead. */
    public ObjectProperty<Optional<Edit>> selected() {
        return selected;
    }

    /** A box under the mouse, or on its way to the disk. */
    ObjectProperty<Optional<Edit.DrawnBox>> draftBox() {
        return draftBox;
    }

    /** Goes to the edit if need be, and takes up its hand. */
    public void select(Edit edit) {
        if (!edit.span().contains(document.frame())) {
            document.playback().goTo(edit.span().first());
        }
        if (edit instanceof Edit.OfHand ofHand) {
            document.hand().set(ofHand.side());
        }
        selected.set(Optional.of(edit));
    }

    /** Calls off a drag, or else lets go of the selected edit and frames. */
    void escape() {
        if (grid.dragging().get()) {
            grid.dragging().set(false);
        } else {
            selected.set(Optional.empty());
            document.timeline().clearSelection();
        }
    }

    void draw(Edit.DrawnBox box, String undoName) {
        draftBox.set(Optional.of(box));
        boolean replaces = frame.shown().get().edits().stream()
                .anyMatch(edit ->
                        edit instanceof Edit.DrawnBox old && old.side() == box.side() && old.camera() == box.camera());
        document.follow(session.apply(undoName, List.of(box), List.of()), undoName + ": " + where(box), _ -> {
            draftBox.set(draftBox.get().filter(draft -> !draft.equals(box)));
            selectIfHere(box);
        });
        newBox = replaces ? Optional.empty() : Optional.of(new NewBox(box, document.actions()));
    }

    void pin(Edit.Pin pin) {
        frame.draftPin().set(Optional.of(pin));
        document.follow(session.add(pin), "Pinned " + pin.keypoint().label() + ": " + where(pin), _ -> {
            frame.draftPin().set(frame.draftPin().get().filter(draft -> !draft.equals(pin)));
            selectIfHere(pin);
        });
    }

    /** Mends a box drawn with the wrong hand chosen. A box just drawn is undone first, with all that it displaced. */
    void giveBoxToOtherHand() {
        Optional<Edit.DrawnBox> found = selected.get()
                .filter(Edit.DrawnBox.class::isInstance)
                .map(Edit.DrawnBox.class::cast)
                .or(this::drawnInActiveView);
        if (found.isEmpty()) {
            document.messages().say("Click a drawn box first. To swap tracked hands, press S.");
            return;
        }
        Edit.DrawnBox wrong = found.get();
        Edit.DrawnBox right = wrong.swapped();
        boolean justDrawn = newBox.equals(Optional.of(new NewBox(wrong, document.actions())))
                && !document.snapshot().get().edits().approved(right.side()).contains(right.frame());
        CompletableFuture<Void> mended = justDrawn
                ? session.undo().thenCompose(_ -> session.add(right))
                : session.apply("Give box to other hand", List.of(right), List.of(wrong));
        document.follow(mended, "Gave the box to the " + right.side().label() + " hand", _ -> selectIfHere(right));
        newBox = justDrawn ? Optional.of(new NewBox(right, document.actions())) : Optional.empty();
    }

    private Optional<Edit.DrawnBox> drawnInActiveView() {
        return boxInActiveView()
                .filter(label -> label.source() == Label.Source.DRAWN)
                .map(this::asEdit);
    }

    /** The selected edit, or else the current hand's box in the active view; a tracked one goes by being hidden. */
    void remove() {
        Optional<Edit> edit = selected.get().or(this::drawnInActiveView);
        if (edit.isPresent()) {
            document.follow(session.remove(edit.get()), "Removed: " + describe(edit.get()));
        } else if (boxInActiveView().isPresent()) {
            Edit hidden = new Edit.Hidden(
                    document.hand().get(),
                    grid.active().get(),
                    Span.of(frame.shown().get().frame()));
            document.follow(session.apply("Delete box", List.of(hidden), List.of()), describe(hidden));
        } else {
            document.messages().say("Nothing to remove: click an edit or a box first.");
        }
    }

    /** Selects the next (1) or previous (-1) edit in time, of either hand. Approvals are no corrections, so are passed. */
    void step(int direction) {
        Edits edits = document.snapshot().get().edits();
        Optional<Edit> current = selected.get();
        int here = document.frame();
        document.workers()
                .submit(
                        () -> neighbour(edits, current, here, direction),
                        next -> next.ifPresentOrElse(
                                edit -> {
                                    document.playback().goTo(edit.span().first());
                                    select(edit);
                                },
                                () -> document.messages().say(direction > 0 ? "No later edit." : "No earlier edit.")));
    }

    private static Optional<Edit> neighbour(Edits edits, Optional<Edit> current, int here, int direction) {
        List<Edit> all = edits.all().stream()
                .filter(edit -> !(edit instanceof Edit.Approved))
                .toList();
        int index = current.filter(edit -> edit.span().first() == here)
                .map(all::indexOf)
                .orElse(-1);
        int earlier = (int) all.stream()
                .filter(edit -> edit.span().first() < here + Math.max(0, direction))
                .count();
        int next = index >= 0 ? index + direction : earlier + Math.min(0, direction);
        return next >= 0 && next < all.size() ? Optional.of(all.get(next)) : Optional.empty();
    }

    void undo() {
        document.follow(session.undo(), "Undone: " + session.undoName().orElse("nothing"));
    }

    void redo() {
        document.follow(session.redo(), "Redone: " + session.redoName().orElse("nothing"));
    }

    /** As in "Absent (left hand, frames 3 to 9)". */
    String describe(Edit edit) {
        return Words.kind(edit) + " (" + where(edit) + ")";
    }

    private String where(Edit edit) {
        return (edit instanceof Edit.OfHand ofHand ? ofHand.side().label() + " hand, " : "")
                + (edit instanceof Edit.InView inView
                        ? grid.views().get(inView.camera()).name() + ", "
                        : "")
                + edit.span().description();
    }

    Edit.DrawnBox asEdit(Label label) {
        return new Edit.DrawnBox(frame.shown().get().frame(), label.camera(), label.side(), label.box());
    }

    private Optional<Label> boxInActiveView() {
        return frame.label(grid.active().get(), document.hand().get());
    }

    private void selectIfHere(Edit edit) {
        if (isHere(edit)) {
            select(edit);
        }
    }

    private boolean isHere(Edit edit) {
        return document.snapshot().get().edits().at(document.frame()).contains(edit);
    }

    private void dropStaleSelection() {
        selected.set(selected.get().filter(this::isHere));
    }
}

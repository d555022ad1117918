package handloom.ui.editing;

import handloom.session.Edit;
import handloom.ui.common.Changes;
import handloom.ui.document.SessionViewModel;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The one line that says what to do next. */
public final class HintViewModel {
    private final SessionViewModel document;
    private final EditViewModel editing;
    private final ObservableValue<Boolean> untouched;
    private final ObservableValue<Boolean> doubts;
    private final ObjectProperty<Hint> hint = new SimpleObjectProperty<>(new Hint("", Offer.NOTHING));

    /** The link that follows the text. */
    public enum Offer {
        NOTHING,
        FIND_HANDS,
        OTHER_HAND
    }

    /** What to show. */
    public record Hint(String text, Offer offer) {}

    /** Takes whether nothing is tracked yet, and whether the review queue holds anything. */
    public HintViewModel(
            SessionViewModel document,
            EditViewModel editing,
            ObservableValue<Boolean> untouched,
            ObservableValue<Boolean> doubts) {
        this.document = document;
        this.editing = editing;
        this.untouched = untouched;
        this.doubts = doubts;
        Changes.on(
                () -> hint.set(choose()),
                document.hand(),
                document.progress(),
                document.snapshot(),
                editing.selected(),
                untouched,
                doubts);
        hint.set(choose());
    }

    public ReadOnlyObjectProperty<Hint> hint() {
        return hint;
    }

    private Hint choose() {
        boolean running = document.progress().get().running();
        Edit selected = editing.selected().get().orElse(null);
        if (document.session().readOnly()) {
            return new Hint("Read-only: you can look and export, but not edit.", Offer.NOTHING);
        }
        if (selected instanceof Edit.DrawnBox box) {
            boolean failed = !running && !document.snapshot().get().tracked(box.frame(), box.side());
            String hand = box.side().label() + " hand";
            return new Hint(
                    failed ? "No " + hand + " was found in this box." : "This box is the " + hand + ".",
                    Offer.OTHER_HAND);
        }
        if (selected != null) {
            return new Hint(editing.describe(selected) + ". Del removes it.", Offer.NOTHING);
        }
        if (untouched.getValue() && !running) {
            String drag = "Drag a box around the " + document.hand().get().label() + " hand in any view";
            return EditCommands.detects(document.snapshot().get())
                    ? new Hint("No hand was found. " + drag + ".", Offer.NOTHING)
                    : new Hint(drag + ", or", Offer.FIND_HANDS);
        }
        return new Hint(
                doubts.getValue() ? "G goes to the next doubt. Correct it, or press A to approve it." : "",
                Offer.NOTHING);
    }
}

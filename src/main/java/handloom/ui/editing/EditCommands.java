package handloom.ui.editing;

import handloom.hand.Side;
import handloom.session.Progress;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.Commands;
import handloom.ui.common.Words;
import handloom.ui.document.SessionViewModel;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;

/** The Edit and Track menus. */
public final class EditCommands {
    private EditCommands() {}

    public static void addTo(Commands commands, SessionViewModel document, EditViewModel editing, RangeEdits ranges) {
        Commands.Group history = commands.group(Commands.Heading.EDIT);
        history.add("undo", "Undo", editing::undo)
                .keys("Shortcut+Z")
                .enabledWhen(document.undoName().map(Optional::isPresent))
                .titled(document.undoName()
                        .map(name -> name.map("Undo: "::concat).orElse("Undo")));
        history.add("redo", "Redo", editing::redo)
                .keys("Shortcut+Shift+Z", "Shortcut+Y")
                .enabledWhen(document.redoName().map(Optional::isPresent))
                .titled(document.redoName()
                        .map(name -> name.map("Redo: "::concat).orElse("Redo")));

        Commands.Group hands = commands.group(Commands.Heading.EDIT);
        addHands(hands, document.hand());
        hands.add("otherHand", "Give box to other hand", editing::giveBoxToOtherHand)
                .keys("X");

        Commands.Group selection = commands.group(Commands.Heading.EDIT);
        selection.add("remove", "Remove edit or box", editing::remove).keys("Delete", "Backspace");
        selection.add("escape", "Select nothing", editing::escape).keys("Esc");

        Commands.Group marks = commands.group(Commands.Heading.EDIT);
        marks.add("absent", "Hand is absent from here", ranges::absent).keys("O");
        marks.add("hidden", "Hand is hidden in this view", ranges::hide).keys("Shift+O");
        marks.add("swap", "Swap left and right", ranges::swap).keys("S");
        marks.add("discard", "Discard from export", ranges::discard).keys("Shift+Delete");
        marks.add("interpolate", "Interpolate boxes", ranges::interpolate).keys("I");

        Commands.Group go = commands.group(Commands.Heading.GO);
        go.add("previousEdit", "Previous edit", () -> editing.step(-1)).keys("E");
        go.add("nextEdit", "Next edit", () -> editing.step(1)).keys("R");

        addTracking(commands.group(Commands.Heading.TRACK), document);
    }

    private static void addTracking(Commands.Group track, SessionViewModel document) {
        Session session = document.session();
        track.choice("detect", "Find hands without a box", document.snapshot().map(EditCommands::detects), () -> {
                    Snapshot now = document.snapshot().get();
                    TrackerSettings.DetectorPolicy policy =
                            detects(now) ? TrackerSettings.DetectorPolicy.OFF : TrackerSettings.DEFAULT.detector();
                    document.follow(
                            session.configure(now.settings().with(policy)),
                            detects(now) ? "Hands now start only from boxes" : "Hands are now also found without a box",
                            _ -> session.startTracking());
                })
                .keys("Shortcut+F");
        track.add("stop", "Stop tracking", session::stopTracking)
                .keys("Shortcut+K")
                .enabledWhen(document.progress().map(Progress::running));
        track.add("resume", "Resume tracking", session::startTracking)
                .keys("Shortcut+R")
                .enabledWhen(
                        document.progress().map(progress -> !progress.running() && progress.done() < progress.total()));
    }

    static boolean detects(Snapshot snapshot) {
        return snapshot.settings().detector() != TrackerSettings.DetectorPolicy.OFF;
    }

    /** The choice of the hand that a box is drawn for. */
    public static void addHands(Commands.Group group, ObjectProperty<Side> hand) {
        for (Side side : Side.values()) {
            group.choice(
                            side.label() + "Hand",
                            Words.capitalised(side.label()) + " hand",
                            hand.isEqualTo(side),
                            () -> hand.set(side))
                    .keys(String.valueOf(side.ordinal() + 1));
        }
    }
}

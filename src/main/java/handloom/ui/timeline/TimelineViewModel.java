package handloom.ui.timeline;

import handloom.session.Span;
import java.util.Optional;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The playhead, the zoom and the selected range, shared by every pane that shows time. */
public final class TimelineViewModel {
    private static final int FEWEST_FRAMES_SHOWN = 12;

    private final int frameCount;
    private final IntegerProperty playhead = new SimpleIntegerProperty();
    private final ObjectProperty<Window> window;
    private final ObjectProperty<Optional<Selection>> selection = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableList<TimelineLane> lanes = FXCollections.observableArrayList();
    private final IntegerProperty redraws = new SimpleIntegerProperty();

    /** The frames in sight; both numbers may be fractions. */
    public record Window(double start, double length) {}

    /** A range of frames in a range of lanes, ends included. */
    public record Selection(Span span, int firstLane, int lastLane) {
        public boolean hasLane(int lane) {
            return lane >= firstLane && lane <= lastLane;
        }
    }

    public TimelineViewModel(int frameCount) {
        this.frameCount = frameCount;
        window = new SimpleObjectProperty<>(new Window(0, frameCount));
    }

    public int frameCount() {
        return frameCount;
    }

    public ReadOnlyIntegerProperty playhead() {
        return playhead;
    }

    public ReadOnlyObjectProperty<Window> window() {
        return window;
    }

    public ReadOnlyObjectProperty<Optional<Selection>> selection() {
        return selection;
    }

    public Optional<Span> selectedSpan() {
        return selection.get().map(Selection::span);
    }

    /** From the top down. */
    public ObservableList<TimelineLane> lanes() {
        return lanes;
    }

    /** Says that a lane has something new to show. */
    public void redraw() {
        redraws.set(redraws.get() + 1);
    }

    ReadOnlyIntegerProperty redraws() {
        return redraws;
    }

    /** Goes to the nearest frame that exists, and brings it into sight. */
    public void seek(int frame) {
        playhead.set(clamp(frame));
        Window shown = window.get();
        if (playhead.get() + 1 <= shown.start || playhead.get() >= shown.start + shown.length) {
            show(playhead.get() + 0.5 - shown.length / 2, shown.length);
        }
    }

    public void zoom(double factor, double aboutFrame) {
        Window shown = window.get();
        double length = Math.min(frameCount, Math.max(FEWEST_FRAMES_SHOWN, shown.length / factor));
        show(aboutFrame - (aboutFrame - shown.start) * length / shown.length, length);
    }

    public void pan(double frames) {
        show(window.get().start + frames, window.get().length);
    }

    /** The corners may come in any order. */
    public void select(int frame, int otherFrame, int lane, int otherLane) {
        Span span = Span.between(clamp(frame), clamp(otherFrame));
        selection.set(Optional.of(new Selection(span, Math.min(lane, otherLane), Math.max(lane, otherLane))));
    }

    public void selectAll() {
        select(0, frameCount - 1, 0, lanes.size() - 1);
    }

    /** Moves the selection's start to the playhead. */
    public void selectFromHere() {
        reselect(
                playhead.get(),
                Math.max(playhead.get(), selectedSpan().map(Span::last).orElse(0)));
    }

    /** Moves the selection's end to the playhead. */
    public void selectToHere() {
        reselect(Math.min(playhead.get(), selectedSpan().map(Span::first).orElse(0)), playhead.get());
    }

    public void clearSelection() {
        selection.set(Optional.empty());
    }

    private void reselect(int first, int last) {
        select(
                first,
                last,
                selection.get().map(Selection::firstLane).orElse(0),
                selection.get().map(Selection::lastLane).orElse(lanes.size() - 1));
    }

    private void show(double start, double length) {
        window.set(new Window(Math.max(0, Math.min(frameCount - length, start)), length));
    }

    private int clamp(int frame) {
        return Math.max(0, Math.min(frameCount - 1, frame));
    }
}

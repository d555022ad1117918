package handloom.ui.document;

import handloom.hand.Side;
import handloom.session.Progress;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.ui.common.Messages;
import handloom.ui.common.Throttle;
import handloom.ui.common.Workers;
import handloom.ui.timeline.Playback;
import handloom.ui.timeline.TimelineViewModel;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** An open session as the panes see it: its state as properties, the playhead, and the hand being worked on. */
public final class SessionViewModel {
    private static final int MERGE_MS = 15;

    private final Session session;
    private final Workers workers;
    private final Messages messages;
    private final TimelineViewModel timeline;
    private final Playback playback;
    private final Runnable listener;
    private final ObjectProperty<Snapshot> snapshot;
    private final ObjectProperty<Progress> progress;
    private final ObjectProperty<Optional<String>> undoName = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<String>> redoName = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Side> hand = new SimpleObjectProperty<>(Side.RIGHT);
    private int actions;
    private boolean disposed;

    public SessionViewModel(Session session, Workers workers, Messages messages) {
        this.session = session;
        this.messages = messages;
        // What is still being decoded when the session closes fails, and is of no interest.
        this.workers = new Workers(workers.background(), workers.window(), failure -> {
            if (!disposed) {
                messages.fail(failure);
            }
        });
        timeline = new TimelineViewModel(session.recording().frameCount());
        playback = new Playback(timeline, session.recording().framesPerSecond());
        snapshot = new SimpleObjectProperty<>(session.snapshot());
        progress = new SimpleObjectProperty<>(session.progress());
        listener = new Throttle(workers, MERGE_MS, this::refresh)::request;
        session.addListener(listener);
        session.onNotice(notice -> workers.window().execute(() -> messages.warn(notice)));
    }

    public Session session() {
        return session;
    }

    public Workers workers() {
        return workers;
    }

    public Messages messages() {
        return messages;
    }

    public TimelineViewModel timeline() {
        return timeline;
    }

    public Playback playback() {
        return playback;
    }

    public int frame() {
        return timeline.playhead().get();
    }

    /** Changes up to 60 times a second while the tracker runs. */
    public ReadOnlyObjectProperty<Snapshot> snapshot() {
        return snapshot;
    }

    public ReadOnlyObjectProperty<Progress> progress() {
        return progress;
    }

    public ReadOnlyObjectProperty<Optional<String>> undoName() {
        return undoName;
    }

    public ReadOnlyObjectProperty<Optional<String>> redoName() {
        return redoName;
    }

    /** The hand that the next box or mark is for. */
    public ObjectProperty<Side> hand() {
        return hand;
    }

    /** How many actions have been asked for; equal counts mean that none came between. */
    public int actions() {
        return actions;
    }

    /** Reports an action of the session in the status bar once it is on disk, or says why it was refused. */
    public void follow(CompletableFuture<Void> action, String done) {
        follow(action, done, _ -> {});
    }

    /** Then tells, on the window's thread, whether it was saved. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void follow(CompletableFuture<Void> action, String done, Consumer<Boolean> then) {
        actions++;
        action.whenCompleteAsync(
                (_, failure) -> {
                    refresh();
                    if (failure == null) {
                        messages.succeed(done);
                    } else {
                        messages.refuse(failure);
                    }
                    then.accept(failure == null);
                },
                workers.window());
    }

    /** Lets go of the session, which its opener closes. */
    public void dispose() {
        disposed = true;
        playback.pause();
        session.removeListener(listener);
    }

    private void refresh() {
        if (!disposed) {
            progress.set(session.progress());
            snapshot.set(session.snapshot());
            undoName.set(session.undoName());
            redoName.set(session.redoName());
        }
    }
}

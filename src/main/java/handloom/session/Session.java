package handloom.session;

import handloom.BadInputException;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.tracking.Tracker;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A recording, the edits that people have made to it, and the tracks that follow from the two. Opening and closing
 * block; nothing else does but {@link #awaitIdle}. Each action returns a future that completes once it is on disk and in
 * {@link #snapshot}, or fails with a {@link BadInputException} and has changed nothing.
 */
public final class Session implements AutoCloseable {
    /** The name of a new session's run. */
    public static final String FIRST_RUN = "main";

    /** What a session needs from the layers that it cannot import. */
    public record Services(
            Function<RecordingSource, Recording> opener, BiFunction<Recording, TrackerSettings, Tracker> trackers) {}

    private final Path file;
    private final RecordingSource source;
    private final Recording recording;
    private final Ledger ledger;
    private final Propagation propagation;
    private final @Nullable Editor editor;

    private Session(Opening opening, BiFunction<Recording, TrackerSettings, Tracker> trackers) {
        file = opening.file();
        source = opening.source();
        recording = opening.recording();
        ledger = new Ledger(new Snapshot(new Scene(recording), opening.state()));
        propagation = new Propagation(ledger, settings -> trackers.apply(opening.recording(), settings));
        SessionStore store = opening.store();
        editor = store == null ? null : new Editor(ledger, propagation, store);
        recording.notices().forEach(ledger::notice);
        ledger.snapshot().calibration().notice().ifPresent(ledger::notice);
        opening.notices().forEach(ledger::notice);
    }

    /** A new session in a file that does not exist yet, or is empty. */
    public static Session create(Path file, RecordingSource source, TrackerSettings settings, Services services) {
        return create(file, source, FIRST_RUN, settings, services);
    }

    /** As {@link #create(Path, RecordingSource, TrackerSettings, Services)}, with a name for its run. */
    public static Session create(
            Path file, RecordingSource source, String run, TrackerSettings settings, Services services) {
        String name = Revision.runName(run);
        return new Session(
                Opening.created(file, source, frames -> Run.unseen(name, settings, frames), services.opener()),
                services.trackers());
    }

    /** A new session whose run holds the hands that another system measured, in a rig whose units are millimetres. */
    public static Session createImported(
            Path file,
            RecordingSource source,
            String run,
            BiFunction<Integer, Side, @Nullable Hand> hands,
            Services services) {
        String name = Revision.runName(run);
        return new Session(
                Opening.created(file, source, frames -> Run.imported(name, hands, frames), services.opener()),
                services.trackers());
    }

    /** For editing, which only one window or command can do at a time. */
    public static Session open(Path file, Services services) {
        return open(file, SessionFiles.source(file), services);
    }

    /** With the recording as it is to be opened from now on; refused unless it shows the same pictures. */
    public static Session open(Path file, RecordingSource source, Services services) {
        return new Session(Opening.writable(file, source, services.opener()), services.trackers());
    }

    /** With the recording at a new place. */
    public static Session relocated(Path file, Path recording, Services services) {
        return open(file, SessionFiles.movedTo(SessionFiles.source(file), recording), services);
    }

    /** As last saved, for looking only. Works while another window or command is writing. */
    public static Session read(Path file, Function<RecordingSource, Recording> opener) {
        return new Session(Opening.readOnly(file, opener), (_, _) -> (_, _) -> {});
    }

    public Path file() {
        return file;
    }

    public RecordingSource source() {
        return source;
    }

    /** Its rig is in the calibration's units; {@link Snapshot#rig} is in millimetres. */
    public Recording recording() {
        return recording;
    }

    public boolean readOnly() {
        return editor == null;
    }

    public Snapshot snapshot() {
        return ledger.snapshot();
    }

    public CompletableFuture<Void> add(Edit edit) {
        return apply(edit.description(), List.of(edit), List.of());
    }

    /** Of a mark, the part in the given span; removing an approval reopens it. */
    public CompletableFuture<Void> remove(Edit edit) {
        return apply(edit instanceof Edit.Approved ? "Reopen" : "Remove edit", List.of(), List.of(edit));
    }

    /** Removes and then adds edits as one undo step, or as none if that changes nothing. */
    public CompletableFuture<Void> apply(String undoName, List<? extends Edit> add, List<? extends Edit> remove) {
        List<Edit> added = List.copyOf(add);
        List<Edit> removed = List.copyOf(remove);
        return editing(editor -> editor.edit(undoName, added, removed));
    }

    public CompletableFuture<Void> undo() {
        return editing(Editor::undo);
    }

    public CompletableFuture<Void> redo() {
        return editing(Editor::redo);
    }

    public Optional<String> undoName() {
        return Optional.ofNullable(editor).flatMap(Editor::undoName);
    }

    public Optional<String> redoName() {
        return Optional.ofNullable(editor).flatMap(Editor::redoName);
    }

    /** Adds a run, makes it the active one and tracks it. It shares the edits and approved labels of the others. */
    public CompletableFuture<Void> addRun(String name, TrackerSettings settings) {
        return editing(editor -> editor.revise("Add run", revision -> revision.addRun(name, settings)));
    }

    public CompletableFuture<Void> removeRun(String name) {
        return editing(editor -> editor.revise("Remove run", revision -> revision.removeRun(name)));
    }

    /** Makes a run the one that is shown, tracked and exported. */
    public CompletableFuture<Void> selectRun(String name) {
        return editing(editor -> editor.select(name));
    }

    /** Sets how the active run tracks from now on; what is tracked stays until {@link #retrack}. */
    public CompletableFuture<Void> configure(TrackerSettings settings) {
        return editing(editor -> editor.revise("Change settings", revision -> revision.configure(settings)));
    }

    /** Sets how the active run tracks, and tracks it afresh in some frames, approved ones apart, as one step. */
    public CompletableFuture<Void> retrack(Span span, TrackerSettings settings) {
        return editing(editor -> editor.revise("Track again", revision -> {
            revision.configure(settings);
            revision.retrack(span);
        }));
    }

    /** Works off what waits, in the background. An edit that needs tracking starts it too. */
    public void startTracking() {
        if (editor != null) {
            propagation.start();
            ledger.changed();
        }
    }

    /** Keeps what is tracked so far; the rest waits. */
    public void stopTracking() {
        propagation.stop();
    }

    public Progress progress() {
        return propagation.progress();
    }

    /** Blocks until earlier actions are done, the tracker rests and all is saved. Throws what stopped any of that. */
    public void awaitIdle() {
        if (editor != null) {
            await(editor.drain());
            await(propagation.idle());
            await(editor.save());
        }
    }

    /** Waits for an action, and throws its own exception if it fails. */
    public static <T> T await(CompletableFuture<T> action) {
        try {
            return action.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Runs on background threads after every change, many times a frame: it should only ask for a repaint. */
    public void addListener(Runnable listener) {
        ledger.listeners().add(listener);
    }

    public void removeListener(Runnable listener) {
        ledger.listeners().remove(listener);
    }

    /** Hears the notices so far at once, and later ones on background threads. */
    public void onNotice(Consumer<String> listener) {
        ledger.onNotice(listener);
    }

    /** The latest one-line remarks for the user, oldest first. */
    public List<String> notices() {
        return ledger.notices();
    }

    /** Finishes the actions asked for, stops the tracker, saves, and closes the recording. */
    @Override
    public void close() {
        try (recording;
                editor) {
            if (editor != null) {
                await(editor.drain());
            }
            propagation.close();
        }
    }

    private CompletableFuture<Void> editing(Function<Editor, CompletableFuture<Void>> action) {
        return editor == null
                ? CompletableFuture.failedFuture(new BadInputException(file, "is open read-only"))
                : action.apply(editor);
    }
}

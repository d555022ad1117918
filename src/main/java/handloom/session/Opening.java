package handloom.session;

import handloom.BadInputException;
import handloom.Closing;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A session file brought together with its recording.
 *
 * @param store null if it is only read
 */
record Opening(
        Path file,
        RecordingSource source,
        Recording recording,
        State state,
        @Nullable SessionStore store,
        List<String> notices) {
    static Opening created(
            Path file,
            RecordingSource source,
            IntFunction<Run> runOfFrames,
            Function<RecordingSource, Recording> opener) {
        return Closing.onFailure(opener.apply(source), recording -> {
            int frames = recording.frameCount();
            Run run = runOfFrames.apply(frames);
            State state = new State(Edits.none(frames), List.of(run), run.name());
            return Closing.onFailure(
                    SessionStore.create(file, Provenance.of(file, source, recording), state),
                    store -> new Opening(
                            file, source, recording, store.load(recording.rig(), frames), store, List.of()));
        });
    }

    static Opening writable(Path file, RecordingSource source, Function<RecordingSource, Recording> opener) {
        return Closing.onFailure(
                SessionStore.forWriting(file),
                store -> Closing.onFailure(recording(file, source, opener), recording -> {
                    Provenance now = Provenance.of(file, source, recording);
                    Optional<String> change = store.provenance().changeTo(now, source.path());
                    State state = store.load(recording.rig(), recording.frameCount());
                    if (change.isPresent()) {
                        state = Renewal.of(
                                file,
                                new Scene(recording),
                                state,
                                store.provenance().shiftsTo(now));
                    }
                    store.save(state, now);
                    List<String> notices = change
                            .map(
                                    text -> text
                                            + " Frames that are not approved will be tracked again; approved hands keep their place in 3D.")
                            .stream()
                            .toList();
                    return new Opening(file, source, recording, state, store, notices);
                }));
    }

    static Opening readOnly(Path file, Function<RecordingSource, Recording> opener) {
        try (SessionStore store = SessionStore.forReading(file)) {
            Provenance then = store.provenance();
            RecordingSource source = then.source(file);
            return Closing.onFailure(recording(file, source, opener), recording -> {
                List<String> notices = then
                        .changeTo(Provenance.of(file, source, recording), source.path())
                        .map(text -> text + " The tracks may no longer fit it; `handloom track` renews them.")
                        .stream()
                        .toList();
                return new Opening(
                        file, source, recording, store.load(recording.rig(), recording.frameCount()), null, notices);
            });
        }
    }

    private static Recording recording(Path file, RecordingSource source, Function<RecordingSource, Recording> opener) {
        if (!Files.exists(source.path())) {
            throw new BadInputException(
                    file,
                    "its recording is no longer at " + source.path()
                            + "; name the new place with `handloom track RECORDING --session FILE`");
        }
        return opener.apply(source);
    }
}

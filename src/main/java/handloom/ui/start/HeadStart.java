package handloom.ui.start;

import handloom.Daemons;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.SessionFiles;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Opens recordings, and the one that is expected first already while the window is being built. */
public final class HeadStart implements Function<RecordingSource, Recording> {
    private final Function<RecordingSource, Recording> opener;
    private final CompletableFuture<Opened> early;
    private final AtomicBoolean taken = new AtomicBoolean();

    private record Opened(RecordingSource source, Recording recording) {}

    /** @param expected a recording or a session */
    public HeadStart(Path expected, Function<RecordingSource, Recording> opener) {
        this.opener = opener;
        Path path = expected.toAbsolutePath().normalize();
        early = CompletableFuture.supplyAsync(
                () -> {
                    RecordingSource source =
                            SessionFiles.isSession(path) ? SessionFiles.source(path) : RecordingSource.of(path);
                    return new Opened(source, opener.apply(source));
                },
                task -> Daemons.named("head-start").newThread(task).start());
    }

    /** A fault in the early attempt is met again here, where it can be reported. */
    @Override
    public Recording apply(RecordingSource source) {
        Opened opened =
                taken.getAndSet(true) ? null : early.exceptionally(_ -> null).join();
        if (opened != null) {
            if (opened.source().equals(source)) {
                return opened.recording();
            }
            opened.recording().close();
        }
        return opener.apply(source);
    }
}

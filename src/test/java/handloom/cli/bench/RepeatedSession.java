package handloom.cli.bench;

import handloom.formats.Recordings;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.tracking.Pass;
import handloom.tracking.TrackContext;
import java.nio.file.Path;

/** For benchmarks/sizes.sh: gives a recording that was played over and over the tracks of one play. */
public final class RepeatedSession {
    private RepeatedSession() {}

    /** SHORT_SESSION LONG_RECORDING LONG_SESSION. */
    public static void main(String[] arguments) {
        try (Session once = Session.read(Path.of(arguments[0]), Recordings::open);
                Session repeated = Session.create(
                        Path.of(arguments[2]),
                        RecordingSource.of(Path.of(arguments[1])),
                        once.snapshot().settings(),
                        new Session.Services(
                                Recordings::open,
                                (_, _) -> (pass, context) -> repeat(once.snapshot(), pass, context)))) {
            repeated.startTracking();
            repeated.awaitIdle();
        }
    }

    private static void repeat(Snapshot tracks, Pass pass, TrackContext context) {
        Lengthened.replay(tracks, frame -> frame % tracks.frameCount(), pass, context);
    }
}

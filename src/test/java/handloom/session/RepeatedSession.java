package handloom.session;

import handloom.formats.Recordings;
import handloom.hand.Side;
import handloom.recording.RecordingSource;
import handloom.tracking.Pass;
import handloom.tracking.TrackContext;
import handloom.tracking.TrackedHand;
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
                                (recording, settings) -> (pass, context) -> repeat(once.snapshot(), pass, context)))) {
            repeated.startTracking();
            repeated.awaitIdle();
        }
    }

    private static void repeat(Snapshot tracks, Pass pass, TrackContext context) {
        context.calibrated(tracks.calibration());
        for (int frame = pass.from(); frame != pass.to() + pass.step(); frame += pass.step()) {
            for (Side side : pass.sides()) {
                TrackedHand hand = tracks.hand(frame % tracks.frameCount(), side);
                context.preview(frame, side, hand);
                context.commit(frame, side, hand);
            }
        }
    }
}

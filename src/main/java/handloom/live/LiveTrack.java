package handloom.live;

import handloom.formats.Recordings;
import handloom.geometry.Rig;
import handloom.hand.HandPose;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.tracking.HandCalibration;
import handloom.tracking.Pass;
import handloom.tracking.TrackContext;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The hands that were tracked during a recording, which it plays into a session as a tracker would. */
final class LiveTrack {
    /** Frames that tracking skipped are filled in between tracked ones this close, and otherwise wait in the session. */
    private static final double LONGEST_GAP_S = 0.25;

    private final List<String> names;
    private final long zeroNanos;
    private final NavigableMap<Double, Sample> samples = new TreeMap<>();

    private record Sample(double seconds, Map<Side, TrackedHand> hands, HandCalibration calibration) {}

    LiveTrack(List<String> names, long zeroNanos) {
        this.names = names;
        this.zeroNanos = zeroNanos;
    }

    synchronized void add(TrackedShot tracked) {
        double seconds = (tracked.shot().takenNanos() - zeroNanos) / 1e9;
        samples.put(seconds, new Sample(seconds, tracked.hands(), tracked.calibration()));
    }

    /**
     * Gives the number of frames.
     *
     * @param takenSeconds by camera name, the timestamps of its video
     */
    int save(Path file, RecordingSource source, Map<String, double[]> takenSeconds, TrackerSettings settings) {
        CompletableFuture<Session> made = new CompletableFuture<>();
        Session.Services services = new Session.Services(Recordings::open, (recording, _) -> (pass, context) -> {
            play(recording, takenSeconds, pass, context);
            // Frames that live tracking knows nothing of stay on the backlog, for the real tracker.
            made.join().stopTracking();
        });
        try (Session session = Session.create(file, source, "live", settings, services)) {
            made.complete(session);
            session.startTracking();
            session.awaitIdle();
            return session.recording().frameCount();
        }
    }

    private synchronized void play(
            Recording recording, Map<String, double[]> takenSeconds, Pass pass, TrackContext context) {
        for (int frame = pass.from(); frame != pass.to() + pass.step(); frame += pass.step()) {
            Sample sample = at(seconds(recording, takenSeconds, frame), 0.5 / recording.framesPerSecond());
            if (sample == null) {
                continue;
            }
            if (!sample.calibration().equals(context.calibration())) {
                context.calibrated(sample.calibration());
            }
            for (Side side : pass.sides()) {
                TrackedHand hand = sample.hands().get(side);
                context.commit(frame, side, hand == null ? null : inOrderOf(recording.rig(), hand));
            }
        }
    }

    private static double seconds(Recording recording, Map<String, double[]> takenSeconds, int frame) {
        return IntStream.range(0, recording.rig().size())
                .filter(camera -> recording.picture(frame, camera) >= 0)
                .mapToDouble(
                        camera -> Objects.requireNonNull(takenSeconds.get(
                                recording.rig().cameras().get(camera).name()))[recording.picture(frame, camera)])
                .average()
                .orElse(Double.NaN);
    }

    private @Nullable Sample at(double seconds, double reach) {
        List<Sample> around = Stream.of(samples.floorEntry(seconds), samples.higherEntry(seconds))
                .filter(Objects::nonNull)
                .map(Map.Entry::getValue)
                .toList();
        return around.stream()
                .filter(sample -> Math.abs(sample.seconds() - seconds) <= reach)
                .min(Comparator.comparingDouble(sample -> Math.abs(sample.seconds() - seconds)))
                .orElseGet(() -> around.size() == 2 ? between(around.get(0), around.get(1), seconds) : null);
    }

    /** No camera took part in such a hand, which is how it is told from a tracked one. */
    private static @Nullable Sample between(Sample before, Sample after, double seconds) {
        double gap = after.seconds() - before.seconds();
        if (gap > LONGEST_GAP_S
                || before.calibration().mmPerUnit() != after.calibration().mmPerUnit()) {
            return null;
        }
        Map<Side, TrackedHand> hands = new EnumMap<>(Side.class);
        before.hands().forEach((side, from) -> {
            TrackedHand to = after.hands().get(side);
            if (to != null) {
                HandPose pose = from.hand().pose().lerp(to.hand().pose(), (seconds - before.seconds()) / gap);
                hands.put(
                        side,
                        new TrackedHand(
                                from.hand().with(pose),
                                TrackedHand.Origin.EXTRAPOLATION,
                                0,
                                Math.min(from.confidence(), to.confidence()),
                                Math.max(from.residualMm(), to.residualMm())));
            }
        });
        return new Sample(seconds, hands, before.calibration());
    }

    /** A recording orders its cameras by name, and lacks those that sent nothing. */
    private TrackedHand inOrderOf(Rig rig, TrackedHand hand) {
        int views = IntStream.range(0, rig.size())
                .map(camera ->
                        (hand.views() >> names.indexOf(rig.cameras().get(camera).name()) & 1) << camera)
                .sum();
        return new TrackedHand(hand.hand(), hand.origin(), views, hand.confidence(), hand.residualMm());
    }
}

package handloom.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.formats.Recordings;
import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.image.Image;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.session.Span;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackedHand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
    private static final long PERIOD = 40_000_000;

    @TempDir
    Path folder;

    private static Hand handAt(int frame) {
        return new Hand(
                Side.LEFT,
                HandShape.GENERIC,
                Skeleton.relaxedPose(new Rigid(Rotation.IDENTITY, new Vec3(5.0 * frame, 0, 400))));
    }

    /** Of three cameras the first sends nothing, and the last joins in frame 5. Some of frames 0 to 20 are tracked. */
    private Recorded record(Set<Integer> trackedFrames) throws IOException {
        Source any =
                Source.parse(Films.write(folder.resolve("any.mp4"), 1, 25, 1).toString());
        LiveSetup setup = new LiveSetup(
                List.of(any, any, any), Films.calibration(folder.resolve("rig.toml"), 3), false, "general");
        Recorder recorder = new Recorder(
                folder.resolve("take"), new LiveRig(setup, _ -> {}), List.of("cam0", "cam1", "cam2"), _ -> {});
        long start = System.nanoTime();
        for (int frame = 0; frame <= 20; frame++) {
            long at = start + frame * PERIOD;
            for (int camera = 1; camera <= (frame < 5 ? 1 : 2); camera++) {
                recorder.accept(new Frame(
                        camera,
                        Films.picture(Films.WIDTH, 10 + 10 * frame),
                        frame,
                        at + camera * 1_000_000L,
                        at,
                        PERIOD));
            }
            if (trackedFrames.contains(frame)) {
                TrackedHand hand = new TrackedHand(handAt(frame), TrackedHand.Origin.EXTRAPOLATION, 0b100, 0.9, 2);
                recorder.add(new TrackedShot(
                        new Shot(at, List.of()), Map.of(Side.LEFT, hand), HandCalibration.NONE, List.of()));
            }
        }
        return recorder.finish(setup.settings()).orElseThrow();
    }

    @Test
    void theRecordingHasEveryPictureInStepWhicheverCamerasWereAbsent() throws IOException {
        Recorded recorded = record(Set.of(3));
        try (Recording recording = Recordings.open(RecordingSource.of(recorded.folder()))) {
            assertThat(recording.rig().cameras()).extracting(Camera::name).containsExactly("cam1", "cam2");
            assertThat(recording.rig().cameras().get(1).position().x()).isCloseTo(200, within(1e-6));
            assertThat(recording.frameCount()).isEqualTo(21);
            assertThat(recording.framesPerSecond()).isCloseTo(25, within(0.01));
            for (int frame = 0; frame <= 20; frame++) {
                assertThat(recording.views(frame).stream().map(view -> Films.frameShown((Image) view.raster())))
                        .containsExactlyElementsOf(Collections.nCopies(frame < 5 ? 1 : 2, frame));
            }
        }
    }

    @Test
    void theSessionFillsShortSkipsAndLeavesLongOnesToBeTracked() throws IOException {
        try (Session session = Session.read(record(Set.of(0, 1, 4, 7, 19, 20)).session(), Recordings::open)) {
            Snapshot snapshot = session.snapshot();
            assertThat(snapshot.trackedFrames(Side.LEFT).spans()).containsExactly(new Span(0, 7), new Span(19, 20));
            assertThat(snapshot.trackedFrames(Side.RIGHT).size()).isZero();
            assertThat(snapshot.pending(Side.RIGHT).spans()).containsExactly(new Span(8, 18));
            snapshot.trackedFrames(Side.LEFT)
                    .frames()
                    .forEach(frame -> assertThat(snapshot.hand(frame, Side.LEFT)
                                    .hand()
                                    .keypoints()[0]
                                    .x())
                            .isCloseTo(5.0 * frame, within(0.3)));
            assertThat(snapshot.hand(7, Side.LEFT).views()).isEqualTo(0b10);
            assertThat(snapshot.hand(6, Side.LEFT).views()).isZero();
        }
    }
}

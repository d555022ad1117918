package handloom.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.Home;
import handloom.RealData;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.Side;
import handloom.inference.ModelPack;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.session.ShortTrack;
import handloom.session.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With the real networks, a frame that is recomputed gives the hand that the session stored. */
class InspectorOnPixelsTest {
    private static final int FRAMES = 24;

    @TempDir
    Path folder;

    /** Both hands end after a few frames, to save time. */
    @ParameterizedTest
    @CsvSource({"sample, ACCURATE", "mhp-fisheye, ACCURATE", "mhp-fisheye, LIVE"})
    void recomputingMatchesTheStoredTrack(String name, Preset preset) throws IOException {
        Path recording = name.equals("sample")
                ? Home.resolve("sample-sessions/headset")
                : RealData.resolve("recordings/" + name);
        TrackerSettings settings = TrackerSettings.DEFAULT.with(preset);
        try (PackTrackers trackers = new PackTrackers();
                Session session = ShortTrack.of(recording, FRAMES, settings, folder, trackers)) {
            Snapshot stored = session.snapshot();
            ModelPack pack = trackers.pack(settings.models());
            Inspector inspector =
                    new Inspector(session.recording(), pack.detector(), pack.estimator(), stored.settings());
            List<Inspection> inspections = IntStream.range(0, FRAMES)
                    .mapToObj(frame -> inspector.inspect(
                            frame, Side.RIGHT, stored.guidance(frame, Side.RIGHT), stored.calibration(), stored::hand))
                    .toList();

            assertThat(inspections).allSatisfy(inspection -> {
                assertThat(inspection.result().origin())
                        .isEqualTo(inspection.stored().origin());
                assertThat(inspection.driftMm()).isLessThan(8);
            });
            assertThat(inspections.stream()
                            .mapToDouble(Inspection::driftMm)
                            .average()
                            .orElseThrow())
                    .isLessThan(2.5);
            assertThat(inspections.stream()
                            .filter(one -> one.result().views() == one.stored().views())
                            .count())
                    .isGreaterThan(FRAMES * 3 / 4);

            Hand hand = stored.hand(5, Side.RIGHT).hand();
            Hand moved = hand.with(new HandPose(
                    new Rigid(Rotation.IDENTITY, new Vec3(10, 10, 10))
                            .times(hand.pose().worldFromWrist()),
                    hand.pose().angles()));
            double fitted = meanPx(inspector.reprojectionErrorsPx(5, hand, stored.calibration()));
            assertThat(fitted).isLessThan(6);
            assertThat(meanPx(inspector.reprojectionErrorsPx(5, moved, stored.calibration())))
                    .isGreaterThan(1.5 * fitted);
        }
    }

    private static double meanPx(double[] byCamera) {
        return Arrays.stream(byCamera).filter(Double::isFinite).average().orElseThrow();
    }
}

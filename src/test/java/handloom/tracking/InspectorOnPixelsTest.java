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

    /** In mhp-fisheye the hand moves 8 mm a frame, and one view is on the edge of being rejected. */
    @ParameterizedTest
    @CsvSource({"sample, ACCURATE, 0.5", "mhp-fisheye, ACCURATE, 1.5", "mhp-fisheye, LIVE, 1"})
    void recomputingMatchesTheStoredTrack(String name, Preset preset, double medianMm) throws IOException {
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

            List<Inspection> both = inspections.stream()
                    .filter(one -> one.stored() != null && one.result() != null)
                    .toList();
            List<Double> drifts =
                    both.stream().map(Inspection::driftMm).sorted().toList();

            assertThat(inspections)
                    .filteredOn(one -> (one.stored() == null) != (one.result() == null))
                    .hasSizeLessThanOrEqualTo(1);
            assertThat(both)
                    .hasSizeGreaterThan(FRAMES * 3 / 4)
                    .allMatch(one -> one.result().origin() == one.stored().origin());
            assertThat(both)
                    .filteredOn(one -> one.result().views() == one.stored().views())
                    .hasSizeGreaterThan(FRAMES * 3 / 4);
            assertThat(drifts.get(drifts.size() / 2)).isLessThan(medianMm);
            assertThat(drifts).allMatch(drift -> drift < 10);

            assertThat(both.stream().flatMap(one -> one.views().stream()).flatMap(view -> view.looks().stream()))
                    .filteredOn(
                            look -> look.heatmap() != null && look.observation().presence() > 0.95)
                    .isNotEmpty()
                    .allSatisfy(look -> assertThat(heatAtKeypoints(look))
                            .isGreaterThan(2
                                    * IntStream.range(0, look.heatmap().pixels().length)
                                            .map(look.heatmap()::grey)
                                            .average()
                                            .orElseThrow()));

            Hand hand = stored.hand(1, Side.RIGHT).hand();
            Hand moved = hand.with(new HandPose(
                    new Rigid(Rotation.IDENTITY, new Vec3(20, 20, 20))
                            .times(hand.pose().worldFromWrist()),
                    hand.pose().angles()));
            double fitted = meanPx(inspector.reprojectionErrorsPx(1, hand, stored.calibration()));
            assertThat(fitted).isLessThan(6);
            assertThat(meanPx(inspector.reprojectionErrorsPx(1, moved, stored.calibration())))
                    .isGreaterThan(2 * fitted);
        }
    }

    private static double heatAtKeypoints(Inspection.Look look) {
        int last = look.heatmap().width() - 1;
        return Arrays.stream(look.observation().estimate().positions())
                .map(look::inInput)
                .mapToInt(point -> look.heatmap()
                        .value(
                                (int) Math.max(0, Math.min(last, point.x() * last)),
                                (int) Math.max(0, Math.min(last, point.y() * last)),
                                0))
                .average()
                .orElseThrow();
    }

    private static double meanPx(double[] byCamera) {
        return Arrays.stream(byCamera).filter(Double::isFinite).average().orElseThrow();
    }
}

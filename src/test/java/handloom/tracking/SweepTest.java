package handloom.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandOutline;
import handloom.hand.Side;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest {
    private static final TrackerSettings ACCURATE = TrackerSettings.DEFAULT;
    private static final TrackerSettings LIVE = ACCURATE.with(Preset.LIVE);

    private static List<Hand> right(int frame) {
        return List.of(Stage.waving(Side.RIGHT, frame, 0));
    }

    @Test
    void oneBoxCarriesAnUpsideDownHandBothWaysInAllViews() {
        Stage stage = new Stage(4, 400, SweepTest::right);
        Box box = HandOutline.box(right(60).get(0), stage.cameras.get(2));
        stage.guidance.put(60, Map.of(Side.RIGHT, new Guidance(Map.of(2, box), 0, false)));
        stage.run(ACCURATE, new Pass(Set.of(Side.RIGHT), 60, 399, false))
                .run(ACCURATE, new Pass(Set.of(Side.RIGHT), 59, 0, false));

        assertThat(stage.committed.get(Side.RIGHT))
                .hasSize(400)
                .allSatisfy((_, hand) -> assertThat(hand.views()).isEqualTo(0b1111));
        assertThat(stage.worstErrorMm(Side.RIGHT)).isLessThan(2);
        assertThat(stage.calibration.shape().scale()).isCloseTo(0.92, within(0.01));
        assertThat(IntStream.range(0, 400).map(stage.detectorRuns::get).sum()).isZero();
    }

    @ParameterizedTest
    @EnumSource(Preset.class)
    void handsThatCrossKeepTheirSides(Preset preset) {
        Stage stage = new Stage(
                        3,
                        120,
                        frame -> List.of(
                                Stage.waving(Side.LEFT, frame + 40, 3 * frame - 180),
                                Stage.waving(Side.RIGHT, frame, 180 - 3 * frame)))
                .run(ACCURATE.with(preset));
        for (Side side : Side.values()) {
            assertThat(stage.committed.get(side)).hasSizeGreaterThan(110);
            assertThat(stage.worstErrorMm(side)).isLessThan(30);
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 0.3, false", "2, 0.6, true", "1, 0.3, true"})
    void aFindInOneViewOfSeveralNeedsTheDetectorsBelief(int cameras, double score, boolean tracked) {
        Stage stage = new Stage(cameras, 10, SweepTest::right);
        stage.detectorScore = score;
        IntStream.range(0, 10)
                .forEach(frame -> stage.guidance.put(frame, Map.of(Side.RIGHT, new Guidance(Map.of(), 0b10, false))));
        assertThat(stage.run(ACCURATE).committed.get(Side.RIGHT)).hasSize(tracked ? 10 : 0);
    }

    @Test
    void trackingGoesOnWhileTheShapeIsFitted() {
        Stage stage = new Stage(2, 130, SweepTest::right);
        FrameTracker tracker = new FrameTracker(stage, stage, LIVE, 30, HandCalibration.NONE);
        List<Runnable> fits = new ArrayList<>();
        tracker.fitShapeOn(fits::add);
        for (int frame = 0; frame < 129; frame++) {
            assertThat(tracker.track(stage.views(frame), Map.of())).containsKey(Side.RIGHT);
        }
        assertThat(tracker.calibration().stage()).isEqualTo(HandCalibration.Stage.ROUGH);
        assertThat(fits).hasSize(1);
        fits.get(0).run();
        tracker.track(stage.views(129), Map.of());
        assertThat(tracker.calibration().stage()).isEqualTo(HandCalibration.Stage.FITTED);
        assertThat(tracker.calibration().shape().scale()).isCloseTo(0.92, within(0.01));
    }

    @Test
    void drawnHandsThatPartWithEachOthersTracksAreFoundAgain() {
        // They close in, and in frame 40 each is where the other was.
        IntFunction<List<Hand>> hands = frame -> {
            double x = (25 + 3 * Math.abs(frame - 40)) * (frame < 40 ? 1 : -1);
            return List.of(Stage.waving(Side.LEFT, 0, -x), Stage.waving(Side.RIGHT, 0, x));
        };
        Stage stage = new Stage(2, 120, hands);
        Map<Side, Guidance> boxes = new EnumMap<>(Side.class);
        hands.apply(0)
                .forEach(hand -> boxes.put(
                        hand.side(), new Guidance(Map.of(0, HandOutline.box(hand, stage.cameras.get(0))), 0, false)));
        stage.guidance.put(0, boxes);
        stage.run(ACCURATE);

        for (Hand truth : hands.apply(119)) {
            assertThat(Scenes.errorMm(truth, stage.hand(119, truth.side()).hand()))
                    .isLessThan(5);
        }
    }

    @Test
    void withTwoViewsASecondNetworkCarriesTheHandWhereTheFirstFails() {
        Stage stage = new Stage(2, 60, SweepTest::right);
        stage.firstNetworkBlind = frame -> frame >= 20 && frame < 40;
        stage.run(ACCURATE);

        assertThat(stage.committed.get(Side.RIGHT))
                .hasSize(60)
                .allSatisfy((_, hand) -> assertThat(hand.views()).isEqualTo(0b11));
        assertThat(stage.worstErrorMm(Side.RIGHT)).isLessThan(3);
    }

    @Test
    void handsThatShareTheirCropsAreLeftToTheSecondNetwork() {
        // From frame 30 they are side by side.
        IntFunction<List<Hand>> hands = frame -> {
            double x = 25 + 4 * Math.max(0, 30 - frame);
            return List.of(Stage.waving(Side.LEFT, 0, -x), Stage.waving(Side.RIGHT, 0, x));
        };
        Stage stage = new Stage(4, 60, hands);
        Set<Integer> framesOfFirstNetwork = ConcurrentHashMap.newKeySet();
        stage.firstNetworkBlind = frame -> {
            framesOfFirstNetwork.add(frame);
            return false;
        };
        stage.run(ACCURATE);

        assertThat(framesOfFirstNetwork).contains(1).allMatch(frame -> frame < 30);
        for (Side side : Side.values()) {
            assertThat(stage.committed.get(side)).hasSize(60);
            assertThat(stage.worstErrorMm(side)).isLessThan(10);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4})
    void theFirstNetworkTakesEveryViewWhereTheSecondFails(int cameras) {
        Stage stage = new Stage(cameras, 60, SweepTest::right);
        stage.firstNetworkBlind = _ -> false;
        stage.secondNetworkBlind = frame -> frame >= 20 && frame < 40;
        stage.run(ACCURATE);

        assertThat(stage.committed.get(Side.RIGHT))
                .hasSize(60)
                .allSatisfy(
                        (_, hand) -> assertThat(Integer.bitCount(hand.views())).isEqualTo(cameras));
        assertThat(stage.worstErrorMm(Side.RIGHT)).isLessThan(3);
    }

    @Test
    void aHandThatLeavesIsDroppedAndIsTrackedBackToItsReturn() {
        Stage stage = new Stage(2, 200, frame -> frame >= 50 && frame < 121 ? List.of() : right(frame)).run(ACCURATE);
        assertThat(stage.committed.get(Side.RIGHT).keySet())
                .containsExactlyElementsOf(IntStream.range(0, 200)
                        .filter(frame -> frame < 50 || frame >= 121)
                        .boxed()
                        .toList());
        assertThat(stage.committed.get(Side.LEFT)).isEmpty();
    }

    @Test
    void liveKeepsThePapersBudgetAndTheDetectorBacksOff() {
        Stage stage = new Stage(4, 100, SweepTest::right).run(LIVE);
        assertThat(stage.committed.get(Side.RIGHT)).hasSize(100);
        for (int frame = 1; frame < 100; frame++) {
            assertThat(stage.detectorRuns.get(frame)).isLessThanOrEqualTo(1);
            assertThat(stage.estimatorRuns.get(frame)).isLessThanOrEqualTo(2);
        }
        assertThat(IntStream.range(0, 100).map(stage.detectorRuns::get).sum()).isLessThan(25);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 10, 1000})
    void metricUnitsAreRecognised(double mmPerUnit) {
        Stage stage = new Stage(2, 60, SweepTest::right);
        stage.rig = stage.rig.scaled(1 / mmPerUnit);
        stage.run(ACCURATE);
        assertThat(stage.calibration.mmPerUnit()).isEqualTo(mmPerUnit);
        assertThat(stage.committed.get(Side.RIGHT)).hasSize(60);
        assertThat(stage.worstErrorMm(Side.RIGHT)).isLessThan(3);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 40, 250})
    void otherUnitsAreEstimatedFromTheHand(double mmPerUnit) {
        Stage stage = new Stage(2, 60, SweepTest::right);
        stage.rig = stage.rig.scaled(1 / mmPerUnit);
        stage.run(ACCURATE);
        assertThat(stage.calibration.mmPerUnit() / mmPerUnit).isCloseTo(1 / 0.92, within(0.02));
        assertThat(stage.calibration.notice()).get().asString().contains("estimated");
        assertThat(stage.committed.get(Side.RIGHT)).hasSize(60);
    }

    @Test
    void hiddenViewsAndAbsenceAreObeyed() {
        Stage stage = new Stage(3, 20, SweepTest::right);
        stage.guidance.put(5, Map.of(Side.RIGHT, new Guidance(Map.of(), 0b010, false)));
        stage.guidance.put(10, Map.of(Side.RIGHT, new Guidance(Map.of(), 0, true)));
        stage.run(ACCURATE);
        assertThat(stage.hand(5, Side.RIGHT).views()).isEqualTo(0b101);
        assertThat(stage.committed.get(Side.RIGHT)).hasSize(19).doesNotContainKey(10);
    }

    @Test
    void aWronglyPlacedCameraIsReportedAndLeftOut() {
        Stage stage = new Stage(3, 60, SweepTest::right);
        Camera last = stage.cameras.get(2);
        Camera wrong = last.at(new Rigid(Rotation.about(Vec3.X, 0.4), Vec3.ZERO).times(last.cameraFromWorld()));
        stage.rig = Rig.fixed(List.of(stage.cameras.get(0), stage.cameras.get(1), wrong));
        stage.run(ACCURATE);
        assertThat(stage.notices).singleElement().asString().contains("cam2");
        assertThat(stage.worstErrorMm(Side.RIGHT)).isLessThan(3);
    }

    @Test
    void refinementSteadiesWhatTheCausalTrackerGives() {
        assertThat(jitter(new Stage(2, 150, SweepTest::right).run(ACCURATE)))
                .isLessThan(0.6 * jitter(new Stage(2, 150, SweepTest::right).run(LIVE)));
    }

    private static double jitter(Stage stage) {
        List<Vec3> tips = stage.committed.get(Side.RIGHT).values().stream()
                .map(hand -> hand.hand().keypoints()[8])
                .toList();
        return IntStream.range(1, tips.size() - 1)
                .mapToDouble(t -> tips.get(t - 1).lerp(tips.get(t + 1), 0.5).distance(tips.get(t)))
                .sum();
    }
}

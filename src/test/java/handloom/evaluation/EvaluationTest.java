package handloom.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.formats.Keypoints3d;
import handloom.geometry.Circle;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.HandDetector;
import handloom.inference.KeypointEstimate;
import handloom.inference.KeypointEstimator;
import handloom.session.Edit;
import handloom.session.FakeScene;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.session.Span;
import handloom.tracking.TrackerSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class EvaluationTest {
    private static final Offset<Double> EXACT = within(1e-3);

    @TempDir
    Path folder;

    private final Keypoints3d truth = new Keypoints3d();
    private Session session;

    /** The right hand is tracked in frames 0 to 99 and the left in none. */
    @BeforeEach
    void track() {
        session = new FakeScene().tracked(folder);
        List<Edit> edits =
                List.of(new Edit.Absent(Side.LEFT, new Span(0, 399)), new Edit.Absent(Side.RIGHT, new Span(100, 399)));
        Session.await(session.apply("Absent", edits, List.of()));
    }

    @AfterEach
    void close() {
        session.close();
    }

    private void truthOffBy(int frame, Keypoint keypoint, double x, double y, double z) {
        truth.put(
                frame,
                Side.RIGHT,
                keypoint,
                FakeScene.hand(frame, Side.RIGHT)
                        .keypoints()[keypoint.ordinal()]
                        .plus(new Vec3(x, y, z)));
    }

    private Evaluation evaluation() {
        session.awaitIdle();
        return Evaluation.of(session.snapshot(), truth);
    }

    @Test
    void errorsAndAreasAreOverTheTrackedHandsAndTheTruthsKeypoints() {
        truthOffBy(0, Keypoint.WRIST, 3, 4, 0);
        truthOffBy(0, Keypoint.INDEX_TIP, 0, 0, 35);
        truthOffBy(10, Keypoint.WRIST, 0, 80, 0);
        truthOffBy(200, Keypoint.WRIST, 0, 0, 0);
        truth.put(20, FakeScene.hand(20, Side.LEFT));
        Evaluation evaluation = evaluation();
        Scores all = evaluation.overall();

        assertThat(all.tracked()).isEqualTo(2 / 4.0);
        assertThat(all.mkpeMm()).isCloseTo((5 + 35 + 80) / 3.0, EXACT);
        assertThat(all.auc()).isCloseTo((1 + 0.5 + 0) / 3, EXACT);
        assertThat(all.aucFromZero()).isCloseTo((0.9 + 0.3 + 0) / 3, EXACT);
        assertThat(List.of(all.pck().get(4), all.pck().get(6), all.pck().get(50)))
                .containsExactly(0.0, 1 / 3.0, 2 / 3.0);
        assertThat(all.mkaMm()).isNaN();
        assertThat(evaluation.byKeypoint().get(Keypoint.WRIST).mkpeMm()).isCloseTo(42.5, EXACT);
        assertThat(evaluation.byHand().get(Side.LEFT).tracked()).isZero();
        assertThat(evaluation.extraHands()).isEqualTo(1);
        assertThat(evaluation.worst(5)).extracting(Evaluation.FrameError::frame).containsExactly(10, 0);
    }

    @Test
    void accelerationNeedsThreeFramesInARow() {
        Scorer scorer = new Scorer(true);
        int[] frames = {0, 1, 2, 3, 5, 6};
        double[] tracked = {0, 1, 4, 4, 900, 0};
        double[] actual = {0, 2, 4, 7, 0, 500};
        for (int i = 0; i < frames.length; i++) {
            scorer.add(new Comparison(
                    frames[i],
                    Side.LEFT,
                    Map.of(Keypoint.WRIST, Vec3.X.times(actual[i])),
                    new Vec3[] {Vec3.Y.times(tracked[i])},
                    true));
        }

        assertThat(scorer.overall().mkaMm()).isEqualTo((2 + 3) / 2.0);
        assertThat(scorer.overall().truthMkaMm()).isEqualTo((0 + 1) / 2.0);
    }

    @Test
    void framesSeenInOneViewAreScoredApart() {
        Session.await(session.add(new Edit.Hidden(Side.RIGHT, 1, new Span(5, 9))));
        truthOffBy(4, Keypoint.WRIST, 2, 0, 0);
        truthOffBy(5, Keypoint.WRIST, 12, 0, 0);
        truthOffBy(300, Keypoint.WRIST, 0, 0, 0);
        Evaluation evaluation = evaluation();

        assertThat(evaluation.stereo().mkpeMm()).isCloseTo(2, EXACT);
        assertThat(evaluation.stereo().tracked()).isEqualTo(0.5);
        assertThat(evaluation.monocular().mkpeMm()).isCloseTo(12, EXACT);
    }

    @Test
    void aBoxIsCorrectWithinAFifthOfItsWidthIfItsCropHoldsTheHand() {
        List<Vec2> hand = List.of(new Vec2(-50, 0), new Vec2(50, 0), new Vec2(0, 20));

        assertThat(BoxScores.holds(new Circle(new Vec2(0, 0), 59), hand)).isTrue();
        assertThat(BoxScores.holds(new Circle(new Vec2(0, 0), 61), hand)).isFalse();
        assertThat(BoxScores.holds(new Circle(new Vec2(9, 0), 50), hand)).isTrue();
        assertThat(BoxScores.holds(new Circle(new Vec2(11, 0), 50), hand)).isFalse();
    }

    @Test
    void boxesAreCountedPerCamera() {
        IntStream.of(0, 1, 2, 200).forEach(frame -> truth.put(frame, FakeScene.hand(frame, Side.RIGHT)));
        truth.put(3, FakeScene.hand(3, Side.LEFT));
        Session.await(session.add(new Edit.Hidden(Side.RIGHT, 1, Span.of(2))));

        assertThat(evaluation().boxes())
                .containsExactly(new BoxScores("cam0", 4, 5, 3), new BoxScores("cam1", 3, 5, 2));
    }

    @Test
    void theLinearMapLearnsAnotherDefinitionButOnlyFromOtherFrames() {
        for (int frame = 0; frame < 100; frame++) {
            Vec3[] points = FakeScene.hand(frame, Side.RIGHT).keypoints();
            truth.put(frame, Side.RIGHT, Keypoint.INDEX_MCP, points[5].lerp(points[0], 0.2));
        }
        assertThat(evaluation().overall().mkpeMm()).isGreaterThan(15);
        assertThat(evaluation().mapped().mkpeMm()).isLessThan(0.5);

        for (int frame = 0; frame < 100; frame++) {
            truthOffBy(frame, Keypoint.INDEX_MCP, 0, frame < 50 ? 10 : -10, 0);
        }
        assertThat(evaluation().mapped().mkpeMm()).isCloseTo(20, within(0.5));
    }

    @Test
    void singleImageErrorsAreInPixelsOfTheResizedBox() {
        // At 400 mm a millimetre is a pixel: the true box is 52 + 60 = 112 pixels square, so errors double.
        truth.put(0, Side.RIGHT, Keypoint.WRIST, new Vec3(0, 0, 400));
        truth.put(0, Side.RIGHT, Keypoint.THUMB_CMC, new Vec3(52, 52, 400));
        CropCamera crop = new CropCamera(Vec3.ZERO, Rotation.IDENTITY, 0.5);
        HandDetector detector = new HandDetector() {
            @Override
            public int regions(Intrinsics intrinsics) {
                return 1;
            }

            @Override
            public List<Detection> detect(View view, int region) {
                return view.index() == 0 ? List.of(new Detection(crop, true, null, 1)) : List.of();
            }
        };
        KeypointEstimator estimator = new KeypointEstimator() {
            @Override
            public KeypointEstimate estimate(Request request) {
                Vec2[] positions = {crop.project(new Vec3(3, 4, 400)), crop.project(new Vec3(52, 52, 400))};
                return new KeypointEstimate(positions, new double[2], new double[2], 1, 1);
            }

            @Override
            public Image input(Request request) {
                return (Image) request.view().raster();
            }
        };
        SingleImageScores scores =
                SingleImageScores.of(session.recording(), session.snapshot(), truth, detector, estimator);

        assertThat(scores.found()).isEqualTo(0.5);
        assertThat(scores.errorPx()).isCloseTo((10 + 0) / 2.0, EXACT);
        assertThat(scores.absoluteErrorPx()).isCloseTo((6 + 8 + 0 + 0) / 4.0, EXACT);
    }

    @Test
    void jsonHasNullWhereNothingWasMeasured() throws IOException {
        truthOffBy(0, Keypoint.WRIST, 3, 4, 0);
        JsonNode json = new ObjectMapper().readTree(new Findings(evaluation(), null).json());

        assertThat(json.get("tracked").doubleValue()).isEqualTo(1);
        assertThat(json.get("mkpe_mm").doubleValue()).isCloseTo(5, EXACT);
        assertThat(json.get("auc").doubleValue()).isEqualTo(1);
        assertThat(json.get("mka_mm").isNull()).isTrue();
        assertThat(json.get("truth_mka_mm").isNull()).isTrue();
    }

    @Test
    void theReportNeedsNoOtherFileAndKeepsNamesAsText() {
        Session.await(session.addRun("<script>", TrackerSettings.DEFAULT));
        truth.put(7, FakeScene.hand(9, Side.RIGHT));
        String page = new HtmlReport(session, evaluatedSnapshot(), truth, new Findings(evaluation(), null)).page();

        assertThat(page)
                .contains("run &lt;script&gt;", "Frame 7, right hand", "href=\"data:image/jpeg;base64,/9j/")
                .doesNotContain("<script", "://", "NaN");
    }

    private Snapshot evaluatedSnapshot() {
        session.awaitIdle();
        return session.snapshot();
    }
}

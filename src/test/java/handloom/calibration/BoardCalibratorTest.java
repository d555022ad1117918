package handloom.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoardCalibratorTest {
    private static final Board BOARD = Board.parse("chessboard:7x5:30");
    private static final Intrinsics BARREL =
            new Intrinsics(1280, 720, 900, 902, 650, 350, new BrownLens(-0.3, 0.11, 0.001, -0.001));
    private static final Intrinsics FISHEYE =
            new Intrinsics(800, 800, 230, 230, 410, 392, new KannalaBrandtLens(0.03, -0.01, 0.002, 0));

    private final Random random = new Random(7);

    private Moment moment(int frame, List<Camera> cameras, Rigid worldFromBoard) {
        // A detector may read the board either way round.
        return new Moment(
                frame,
                cameras.stream()
                        .map(camera -> BoardScenes.sight(
                                camera,
                                BOARD,
                                worldFromBoard.times(BOARD.symmetries().get(random.nextInt(2))),
                                () -> BoardScenes.noise(random, 0.15)))
                        .toList());
    }

    private List<Moment> waved(List<Camera> cameras, int count, double reachMm, double tilt) {
        return IntStream.range(0, count)
                .mapToObj(frame -> {
                    Vec3 offset = BoardScenes.vector(random, 1);
                    Vec3 place = new Vec3(
                            (cameras.getLast().position().x() + 2 * reachMm) * (offset.x() + 1) / 2 - reachMm,
                            0.5 * reachMm * offset.y(),
                            60 * offset.z());
                    return moment(frame, cameras, BoardScenes.held(BOARD, place, BoardScenes.vector(random, tilt)));
                })
                .toList();
    }

    private static List<Camera> row(Intrinsics intrinsics, int count, double apartMm, double awayMm) {
        return IntStream.range(0, count)
                .mapToObj(i -> BoardScenes.facing(
                        "cam" + i,
                        intrinsics,
                        new Vec3(apartMm * i, 0, -awayMm),
                        new Vec3(apartMm * i, 20 * (i % 2), 0)))
                .toList();
    }

    private static RigSolution solve(List<Camera> truth, List<Moment> moments, LensModel model, boolean fitDelays) {
        List<Camera> unknown = truth.stream()
                .map(camera ->
                        new Camera(camera.name(), LensModel.PINHOLE.plain(camera.intrinsics(), 1), Rigid.IDENTITY))
                .toList();
        return BoardCalibrator.solve(unknown, moments, BOARD, model, fitDelays);
    }

    private static void assertRecovers(RigSolution solution, List<Camera> truth) {
        assertThat(BoardScenes.worstStretch(solution.cameras(), truth)).isLessThan(0.005);
        assertThat(BoardScenes.worstTurn(solution.cameras(), truth)).isLessThan(0.5);
        assertThat(solution.cameras())
                .allSatisfy(camera -> assertThat(camera.intrinsics().fx()
                                / truth.get(0).intrinsics().fx())
                        .isBetween(0.99, 1.01));
    }

    @Test
    void chainsCamerasOfWhichOnlyNeighboursOverlap() {
        List<Camera> truth = row(BARREL, 4, 450, 600);
        List<Moment> moments = waved(truth, 90, 280, 0.6);
        assertThat(moments).noneMatch(moment -> moment.seenBy(0) && moment.seenBy(2));

        RigSolution solution = solve(truth, moments, LensModel.PINHOLE, false);

        assertRecovers(solution, truth);
        assertThat(solution.rmsPx()).isBetween(0.18, 0.23);
        assertThat(solution.cameras())
                .allMatch(camera -> camera.ray(new Vec2(0, 719)) != null && camera.ray(new Vec2(1279, 0)) != null);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void findsAFisheyeWithNoFirstGuess(int seed) {
        random.setSeed(seed);
        List<Camera> truth = row(FISHEYE, 2, 110, 220);

        assertRecovers(solve(truth, waved(truth, 20, 300, 0.5), LensModel.FISHEYE, false), truth);
    }

    @Test
    void reportsOutliersAndIsNotBentByThem() {
        List<Camera> truth = row(BARREL, 2, 150, 600);
        List<Moment> moments = new ArrayList<>(waved(truth, 25, 150, 0.6));
        Moment spoilt = moment(25, truth, BoardScenes.held(BOARD, Vec3.ZERO, Vec3.ZERO));
        Vec2 wrong = spoilt.sightings().get(1).points().get(9).pixel().plus(new Vec2(9, 0));
        spoilt.sightings().get(1).points().put(9, new Match(BOARD.corner(9), wrong));
        moments.add(spoilt);
        moments.add(new Moment(
                26,
                List.of(
                        spoilt.sightings().get(0),
                        moment(26, truth, BoardScenes.held(BOARD, new Vec3(0, 15, 0), Vec3.ZERO))
                                .sightings()
                                .get(1))));

        RigSolution solution = solve(truth, moments, LensModel.PINHOLE, false);

        assertRecovers(solution, truth);
        RigSolution.ViewFit worst = solution.fits().get(1).worstFirst().get(0);
        assertThat(worst.frame()).isEqualTo(25);
        assertThat(worst.outliers()).containsExactly(wrong);
        assertThat(solution.notices()).anyMatch(line -> line.contains("moved between") && line.contains("frame 26"));
    }

    @Test
    void noticesACameraThatLagsAndFitsItsDelay() {
        List<Camera> truth = row(BARREL, 2, 150, 600);
        List<Moment> moments = IntStream.range(0, 25)
                .mapToObj(frame -> {
                    Rigid pose =
                            BoardScenes.held(BOARD, BoardScenes.vector(random, 100), BoardScenes.vector(random, 0.6));
                    Vec3 mmPerSecond = BoardScenes.vector(random, 60);
                    return new Moment(
                            frame,
                            IntStream.range(0, 2)
                                    .mapToObj(camera -> moving(truth.get(camera), pose, mmPerSecond, 0.04 * camera))
                                    .toList());
                })
                .toList();

        assertThat(solve(truth, moments, LensModel.PINHOLE, false).notices()).anyMatch(line -> line.contains("lag"));
        RigSolution fitted = solve(truth, moments, LensModel.PINHOLE, true);
        assertRecovers(fitted, truth);
        assertThat(fitted.rmsPx()).isLessThan(0.23);
    }

    private Sighting moving(Camera camera, Rigid pose, Vec3 mmPerSecond, double seconds) {
        Rigid then = new Rigid(Rotation.IDENTITY, mmPerSecond.times(seconds)).times(pose);
        Map<Integer, Match> points =
                new TreeMap<>(BoardScenes.sight(camera, BOARD, then, () -> BoardScenes.noise(random, 0.15))
                        .points());
        points.replaceAll((_, match) -> new Match(
                match.point(),
                match.pixel(),
                camera.project(then.apply(match.point()).plus(mmPerSecond.times(0.001)))
                        .minus(camera.project(then.apply(match.point())))
                        .times(1000)));
        return new Sighting(points);
    }

    @Test
    void refusesTooFewViews() {
        List<Camera> truth = row(BARREL, 1, 0, 600);

        assertThatThrownBy(() -> solve(truth, waved(truth, 4, 100, 0.6), LensModel.PINHOLE, false))
                .hasMessageContainingAll("too few", "cam0", "4");
    }

    @Test
    void refusesBoardsThatAllFaceTheCamera() {
        List<Camera> truth = row(BARREL, 1, 0, 600);

        assertThatThrownBy(() -> solve(truth, waved(truth, 20, 200, 0.02), LensModel.PINHOLE, false))
                .hasMessageContainingAll("too similar", "cam0");
    }

    @Test
    void refusesCamerasThatShareNothing() {
        List<Camera> truth = row(BARREL, 2, 900, 600);

        assertThatThrownBy(() -> solve(truth, waved(truth, 50, 250, 0.6), LensModel.PINHOLE, false))
                .hasMessageContaining("shared between cam0 and cam1");
    }

    @Test
    void refusesAPinholeForAFisheye() {
        List<Camera> truth = row(FISHEYE, 1, 0, 220);

        assertThatThrownBy(() -> solve(truth, waved(truth, 20, 400, 0.5), LensModel.PINHOLE, false))
                .hasMessageContaining("kind of lens");
    }

    @Test
    void refusesCamerasThatAreOutOfStep() {
        List<Camera> truth = row(BARREL, 2, 150, 600);
        List<Moment> moments = waved(truth, 20, 100, 0.6);
        List<Moment> shifted = IntStream.range(1, 20)
                .mapToObj(i -> new Moment(
                        i,
                        List.of(
                                moments.get(i).sightings().get(0),
                                moments.get(i - 1).sightings().get(1))))
                .toList();

        assertThatThrownBy(() -> solve(truth, shifted, LensModel.PINHOLE, false))
                .hasMessageContaining("in step");
    }
}

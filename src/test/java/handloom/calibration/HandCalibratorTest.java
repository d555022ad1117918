package handloom.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HandCalibratorTest {
    private static final List<Camera> TRUTH = IntStream.range(0, 4)
            .mapToObj(i -> BoardScenes.facing(
                    "cam" + i,
                    BoardScenes.PLAIN,
                    Rotation.about(Vec3.Y, 1.1 * i).apply(new Vec3(0, 100 * i - 100, -600)),
                    new Vec3(0, 80, 0)))
            .toList();
    private static final List<Camera> LENSES =
            TRUTH.stream().map(camera -> camera.at(Rigid.IDENTITY)).toList();
    private static final double HAND_MM = 1.1 * HandCalibrator.AVERAGE_HAND_MM;

    private final Random random = new Random(3);

    /** Only neighbours see the hand together, each at a wrong distance, and now and then one sees something else. */
    private List<Moment> moments(int count, double secondsApart) {
        return IntStream.range(0, count)
                .mapToObj(frame -> new Moment(
                        frame,
                        IntStream.range(0, 4)
                                .mapToObj(camera -> camera == frame % 3 || camera == frame % 3 + 1
                                        ? sight(
                                                TRUTH.get(camera),
                                                (random.nextInt(20) == 0 ? frame + 9 : frame) * secondsApart)
                                        : Sighting.NONE)
                                .toList()))
                .toList();
    }

    private Sighting sight(Camera camera, double seconds) {
        Vec3[] keypoints = HandScenes.hand(seconds).keypoints();
        double depth = 0.9 + 0.04 * random.nextGaussian();
        return new Sighting(IntStream.range(0, Keypoint.ESTIMATED)
                .boxed()
                .collect(Collectors.toMap(
                        k -> HandSpotter.id(Side.RIGHT, k),
                        k -> new Match(
                                camera.cameraFromWorld().apply(keypoints[k]).times(depth),
                                camera.project(keypoints[k]).plus(BoardScenes.noise(random, 1.5))))));
    }

    @Test
    void recoversPosesAtTheScaleOfTheGivenHand() {
        List<Camera> solved =
                HandCalibrator.recover(LENSES, moments(240, 0.05), HAND_MM).cameras();

        assertThat(BoardScenes.worstTurn(solved, TRUTH)).isLessThan(2);
        assertThat(BoardScenes.worstStretch(solved, TRUTH)).isLessThan(0.04);
    }

    @Test
    void putsABumpedCameraBackInTheEarlierFrame() {
        List<Camera> earlier = new ArrayList<>(TRUTH);
        earlier.set(
                0,
                TRUTH.getFirst()
                        .at(new Rigid(Rotation.about(Vec3.X, 0.2), new Vec3(20, 0, 0))
                                .times(TRUTH.getFirst().cameraFromWorld())));

        List<Camera> solved = HandCalibrator.refine(earlier, moments(240, 0.05)).cameras();

        assertThat(solved)
                .zipSatisfy(
                        TRUTH,
                        (camera, truth) -> assertThat(camera.position().distance(truth.position()))
                                .isLessThan(25));
        assertThat(BoardScenes.worstTurn(solved, TRUTH)).isLessThan(2);
    }

    @Test
    void refusesAHandThatStandsStill() {
        assertThatThrownBy(() -> HandCalibrator.recover(LENSES, moments(90, 0.0005), HAND_MM))
                .hasMessageContaining("too similar");
    }

    @Test
    void refusesTooFewSharedViews() {
        assertThatThrownBy(() -> HandCalibrator.recover(LENSES, moments(30, 0.05), HAND_MM))
                .hasMessageContainingAll("too few", "cam0");
    }
}

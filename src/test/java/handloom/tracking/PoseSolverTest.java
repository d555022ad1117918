package handloom.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.geometry.Ray;
import handloom.geometry.Rigid;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Skeleton;
import handloom.inference.KeypointEstimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PoseSolverTest {
    private static final int ALL = Linearisation.POSE + Linearisation.SHAPE;

    private static Hand moved(Hand hand, int parameter, double amount) {
        double[] step = new double[ALL];
        step[parameter] = amount;
        return new Hand(
                hand.side(),
                Linearisation.moved(hand.shape(), Arrays.copyOfRange(step, Linearisation.POSE, ALL)),
                Linearisation.moved(hand.pose(), step));
    }

    @Property(seed = "1", tries = 20)
    void analyticGradientsMatchFiniteDifferences(@ForAll long seed) {
        Random random = new Random(seed);
        Hand truth = Scenes.hand(random, HandShape.GENERIC);
        Hand hand = truth.with(HandShape.GENERIC.withScale(1.1))
                .with(truth.pose().lerp(Skeleton.relaxedPose(Rigid.IDENTITY), 0.1));
        List<Term> terms =
                PoseSolver.observed(Scenes.observe(Scenes.ring(2), truth, 0.01, random), SolverWeights.DEFAULT);
        terms.addAll(List.of(
                Term.nearPoints(truth.keypoints(), 5),
                Term.nearAngles(truth.pose(), 0.1),
                Term.onRay(8, new Ray(Vec3.ZERO, Vec3.X), 20)));
        for (Term term : terms) {
            double[] gradient = new Lineariser(ALL).at(hand, List.of(term)).gradient;
            for (int i = 0; i < ALL; i++) {
                double rise = new Lineariser(ALL)
                                .at(moved(hand, i, 1e-6), List.of(term))
                                .cost()
                        - new Lineariser(ALL)
                                .at(moved(hand, i, -1e-6), List.of(term))
                                .cost();
                assertThat(2 * gradient[i]).as("%s, parameter %d", term.kind, i).isCloseTo(rise / 2e-6, within(1e-3));
            }
        }
    }

    @Property(seed = "2", tries = 100)
    void fitsPointsWithNoFirstGuess(@ForAll long seed) {
        Hand truth = Scenes.hand(new Random(seed), HandShape.GENERIC);
        assertThat(Scenes.errorMm(PoseSolver.fit(truth.side(), truth.shape(), truth.keypoints()), truth))
                .isLessThan(0.6);
    }

    @Property(seed = "3", tries = 50)
    void oneViewIsEnoughForAKnownHand(@ForAll long seed) {
        Random random = new Random(seed);
        Hand truth = Scenes.hand(random, HandShape.GENERIC);
        Observation seen = Scenes.observe(Scenes.ring(1), truth, 0, random).getFirst();
        Hand start = PoseSolver.fit(truth.side(), truth.shape(), seen.pointsAt(1.2 * Stereo.distance(seen, 1)));
        assertThat(Scenes.errorMm(
                        PoseSolver.solve(start, PoseSolver.observed(List.of(seen), SolverWeights.DEFAULT)), truth))
                .isLessThan(12);
    }

    @Property(seed = "7", tries = 20)
    void aNetworkThatMistakesTheSideHasNearAndFarSwapped(@ForAll long seed) {
        Random random = new Random(seed);
        Hand truth = Scenes.hand(random, HandShape.GENERIC);
        Observation seen = Scenes.observe(Scenes.ring(1), truth, 0, random).getFirst();
        KeypointEstimate right = seen.estimate();
        KeypointEstimate insideOut = new KeypointEstimate(
                right.positions(),
                Arrays.stream(right.relativeDistances())
                        .map(distance -> -distance)
                        .toArray(),
                right.confidences(),
                1,
                1 - right.rightness());
        List<Term> terms = PoseSolver.observed(
                List.of(Observation.of(0, truth.side(), seen.crop(), insideOut)), SolverWeights.DEFAULT);
        assertThat(Scenes.errorMm(PoseSolver.solve(truth, terms), truth)).isLessThan(12);
    }

    @Property(seed = "4", tries = 50)
    void aWildKeypointBarelyMovesTheHand(@ForAll long seed) {
        Random random = new Random(seed);
        Hand truth = Scenes.hand(random, HandShape.GENERIC);
        List<Observation> seen = Scenes.observe(Scenes.ring(3), truth, 0, random);
        seen.getFirst().directions()[9] =
                seen.getFirst().crop().ray(new Vec2(-1, 2)).direction();
        assertThat(Scenes.errorMm(PoseSolver.solve(truth, PoseSolver.observed(seen, SolverWeights.DEFAULT)), truth))
                .isLessThan(1.5);
    }

    @Property(seed = "5", tries = 50)
    void jointsStayWithinTheirLimits(@ForAll long seed) {
        Random random = new Random(seed);
        Hand hand = Scenes.hand(random, HandShape.GENERIC);
        Vec3[] scrambled = Arrays.stream(hand.keypoints())
                .map(point -> point.plus(Scenes.vector(random, 40)))
                .toArray(Vec3[]::new);
        double[] angles = PoseSolver.solve(hand, List.of(Term.nearPoints(scrambled, 1)))
                .pose()
                .angles();
        for (int i = 0; i < angles.length; i++) {
            assertThat(angles[i]).isBetween(Skeleton.lower(i), Skeleton.upper(i));
        }
    }

    @Test
    void stereoFramesGiveTheScaleAndALongFinger() {
        Random random = new Random(6);
        double[] proportions = HandShape.GENERIC.proportions().clone();
        proportions[Keypoint.INDEX_PIP.ordinal() - 1] = 1.15;
        List<Fix> frames = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            Hand truth = Scenes.hand(random, new HandShape(0.85, proportions));
            frames.add(new Fix(
                    truth.with(HandShape.GENERIC),
                    TrackedHand.Origin.DETECTOR,
                    Scenes.observe(Scenes.ring(3), truth, 0.005, random),
                    1));
        }
        HandShape shape = ShapeSolver.solve(frames, HandShape.GENERIC, SolverWeights.DEFAULT);
        assertThat(shape.scale()).isCloseTo(0.85, within(0.015));
        assertThat(shape.proportions()[Keypoint.INDEX_PIP.ordinal() - 1]).isBetween(1.08, 1.17);
    }
}

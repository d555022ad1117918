package handloom.tracking;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Fits a hand's 26 degrees of freedom by Levenberg-Marquardt within the joint limits (MEgATrack, section 3.5). */
public final class PoseSolver {
    static final int ITERATIONS = 15;

    private static final double FIRST_DAMPING = 1e-3;

    // A gain of less than this, in squared expected errors, is far below the noise.
    private static final double NEGLIGIBLE_GAIN = 0.1;

    private static final int[] PALM = {
        Keypoint.WRIST.ordinal(), Keypoint.INDEX_MCP.ordinal(), Keypoint.PINKY_MCP.ordinal()
    };

    private PoseSolver() {}

    /** The nearest minimum of the terms from a starting hand, whose side and shape stay. */
    public static Hand solve(Hand start, List<Term> terms) {
        return solve(start, terms, ITERATIONS, hand -> {});
    }

    /** One damped step, for a hand that is already close. */
    static Hand step(Hand start, List<Term> terms) {
        return start.with(Linearisation.moved(
                start.pose(), linearise(start, terms, Linearisation.POSE).step(FIRST_DAMPING)));
    }

    /** Tells {@code progress} of the start and of each step that lowers the energy. */
    static Hand solve(Hand start, List<Term> terms, int iterations, Consumer<Hand> progress) {
        Hand hand = start;
        progress.accept(hand);
        NormalEquations equations = linearise(hand, terms, Linearisation.POSE);
        double damping = FIRST_DAMPING;
        for (int iteration = 0; iteration < iterations; iteration++) {
            Hand trial = hand.with(Linearisation.moved(hand.pose(), equations.step(damping)));
            NormalEquations atTrial = linearise(trial, terms, Linearisation.POSE);
            double gain = equations.cost() - atTrial.cost();
            if (gain > 0) {
                hand = trial;
                equations = atTrial;
                progress.accept(hand);
            }
            if (Math.abs(gain) < NEGLIGIBLE_GAIN) {
                break;
            }
            damping *= gain > 0 ? 0.3 : 30;
        }
        return hand;
    }

    /**
     * The hand of a given shape that best matches keypoints, with no first guess. Points that are not known are null;
     * the index and little finger's knuckles are needed, and the wrist or else the thumb's base.
     */
    public static Hand fit(Side side, HandShape shape, @Nullable Vec3[] keypoints) {
        Hand resting = new Hand(side, shape, Skeleton.relaxedPose(Rigid.IDENTITY));
        int base = keypoints[PALM[0]] != null ? PALM[0] : Keypoint.THUMB_CMC.ordinal();
        Rigid worldFromWrist = palmFrame(keypoints, base)
                .times(palmFrame(resting.keypoints(), base).inverse());
        return solve(
                resting.with(Skeleton.relaxedPose(worldFromWrist)),
                List.of(Term.nearPoints(keypoints, 2), new PostureTerm()),
                2 * ITERATIONS,
                hand -> {});
    }

    private static Rigid palmFrame(@Nullable Vec3[] keypoints, int base) {
        Vec3 origin = Objects.requireNonNull(keypoints[base]);
        Vec3 index = Objects.requireNonNull(keypoints[PALM[1]]);
        Vec3 little = Objects.requireNonNull(keypoints[PALM[2]]);
        return new Rigid(
                Rotation.looking(index.lerp(little, 0.5).minus(origin), little.minus(index)),
                Vec3.mean(origin, index, little));
    }

    /** The terms that tie a hand to what the cameras saw of it, in a list that the caller may add to. */
    static List<Term> observed(List<Observation> observations, SolverWeights weights) {
        List<Term> terms = new ArrayList<>();
        terms.add(new PostureTerm());
        // Trust only ranks the observations: where all mistake the side, there is nothing better to go by.
        double most =
                observations.stream().mapToDouble(Observation::trust).max().orElse(1);
        for (Observation observation : observations) {
            double trust = observation.trust() / most;
            terms.add(new ImageTerm(observation, trust));
            terms.add(new DistanceTerm(observation, trust * trust * weights.distance()));
        }
        return terms;
    }

    static double energy(Hand hand, List<Term> terms) {
        return linearise(hand, terms, Linearisation.POSE).cost();
    }

    static NormalEquations linearise(Hand hand, List<Term> terms, int parameters) {
        Linearisation at = new Linearisation(hand, parameters);
        NormalEquations equations = new NormalEquations(parameters);
        for (Term term : terms) {
            term.add(at, equations);
        }
        for (MovingPoint point : at.moving) {
            point.addTo(equations);
        }
        equations.holdAtLimits(hand.pose());
        return equations;
    }
}

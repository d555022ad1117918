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

    private static final ThreadLocal<Lineariser> LINEARISER =
            ThreadLocal.withInitial(() -> new Lineariser(Linearisation.POSE));

    private PoseSolver() {}

    /** The nearest minimum of the terms from a starting hand, whose side and shape stay. */
    public static Hand solve(Hand start, List<Term> terms) {
        return solve(start, terms, ITERATIONS);
    }

    static Hand solve(Hand start, List<Term> terms, int iterations) {
        List<Hand> descent = descent(start, terms, iterations);
        return descent.getLast();
    }

    /** One damped step, for a hand that is already close. */
    static Hand step(Hand start, List<Term> terms) {
        return stepped(start, linearise(start, terms), FIRST_DAMPING);
    }

    /** The start, and the hand after each step that lowers the energy. */
    static List<Hand> descent(Hand start, List<Term> terms, int iterations) {
        List<Hand> hands = new ArrayList<>(List.of(start));
        Hand hand = start;
        NormalEquations equations = linearise(hand, terms);
        double damping = FIRST_DAMPING;
        for (int iteration = 0; iteration < iterations; iteration++) {
            double cost = equations.cost();
            Hand trial = stepped(hand, equations, damping);
            equations = linearise(trial, terms);
            double gain = cost - equations.cost();
            if (gain > 0) {
                hand = trial;
                hands.add(hand);
            }
            if (Math.abs(gain) < NEGLIGIBLE_GAIN) {
                break;
            }
            if (gain > 0) {
                damping *= 0.3;
            } else {
                damping *= 30;
                equations = linearise(hand, terms);
            }
        }
        return hands;
    }

    private static Hand stepped(Hand hand, NormalEquations equations, double damping) {
        return hand.with(Linearisation.moved(hand.pose(), equations.step(damping)));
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
                2 * ITERATIONS);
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
        return linearise(hand, terms).cost();
    }

    /** Valid until this thread's next call. */
    private static NormalEquations linearise(Hand hand, List<Term> terms) {
        return LINEARISER.get().at(hand, terms);
    }
}

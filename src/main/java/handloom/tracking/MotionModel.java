package handloom.tracking;

import handloom.geometry.Vec3;
import handloom.hand.Hand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The temporal terms. Their weights follow from how fast hands move, so that they suit any frame rate.
 *
 * @param weight the user's factor on all of them
 */
record MotionModel(double framesPerSecond, double weight) {
    private static final double JOINT_RADIANS_PER_SECOND = 6;
    private static final double MM_PER_SECOND = 900;
    private static final double MM_PER_SECOND_SQUARED = 3000;
    private static final double LEAST_ACCELERATION_MM = 1.5;

    // Full extrapolation doubles the noise and overshoots at every turn.
    private static final double CARRIED_VELOCITY = 0.8;

    /** Where to look next: the paper's extrapolation, with rotations extrapolated as rotations. */
    static Hand predict(Hand last, @Nullable Hand beforeLast) {
        return beforeLast == null ? last : last.with(beforeLast.pose().lerp(last.pose(), 1 + CARRIED_VELOCITY));
    }

    /** For a causal fit: the last frame's angles, as in the paper, and a place between that frame's and the predicted. */
    List<Term> following(Hand last, Hand predicted) {
        Vec3[] expected = last.with(last.pose().lerp(predicted.pose(), 0.5)).keypoints();
        return List.of(
                Term.nearAngles(last.pose(), angleError()),
                new PointTerm(Term.Kind.TEMPORAL, expected, error(MM_PER_SECOND / framesPerSecond)));
    }

    /** How much a joint angle is expected to change in a frame. */
    double angleError() {
        return error(JOINT_RADIANS_PER_SECOND / framesPerSecond);
    }

    /** The expected second difference of a keypoint's position, in millimetres. */
    double accelerationError() {
        return error(Math.max(LEAST_ACCELERATION_MM, MM_PER_SECOND_SQUARED / (framesPerSecond * framesPerSecond)));
    }

    private double error(double unweighted) {
        return unweighted / Math.sqrt(Math.max(weight, 1e-9));
    }
}

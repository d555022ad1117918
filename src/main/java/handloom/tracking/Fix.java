package handloom.tracking;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Side;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A hand placed in one frame, with the evidence for it.
 *
 * @param observations those that the fit used; none for a hand that was stored earlier
 */
record Fix(Hand hand, TrackedHand.Origin origin, List<Observation> observations, double confidence) {
    // Hands whose keypoints are on average closer than this, in millimetres or crop widths, are one hand.
    private static final double SAME_HAND_MM = 30;
    private static final double SAME_SIGHT = 0.05;

    static Fix stored(TrackedHand tracked) {
        return new Fix(tracked.hand(), tracked.origin(), List.of(), tracked.confidence());
    }

    Fix with(Hand newHand) {
        return new Fix(newHand, origin, observations, confidence);
    }

    /** The cameras that the fit used, a bit each. One camera may have given two observations. */
    int views() {
        return observations.stream().mapToInt(seen -> 1 << seen.view()).reduce(0, (a, b) -> a | b);
    }

    boolean stereo() {
        return Integer.bitCount(views()) > 1;
    }

    /** The first observation from each camera. */
    List<Observation> onePerView() {
        Set<Integer> taken = new HashSet<>();
        return observations.stream().filter(seen -> taken.add(seen.view())).toList();
    }

    /** The views' mean belief that this is a hand of the given side. */
    double probability(Side side) {
        return observations.stream()
                .mapToDouble(seen -> seen.estimate().probability(side))
                .average()
                .orElse(0.5);
    }

    /** Whether this is the same physical hand as another: in the same place, or behind it in every view used. */
    boolean sameHandAs(Hand other) {
        Vec3[] others = other.keypoints();
        return hand.distance(other) < SAME_HAND_MM
                || observations.stream().allMatch(seen -> seen.missAlongMiddle(others) < SAME_SIGHT);
    }

    /** Solved again from the same observations, for another hand shape and perhaps other units. */
    Fix recalibrated(HandCalibration before, HandCalibration after, SolverWeights weights) {
        if (observations.isEmpty()) {
            return with(hand.with(after.shape()));
        }
        double factor = after.mmPerUnit() / before.mmPerUnit();
        List<Observation> scaled =
                observations.stream().map(seen -> seen.scaled(factor)).toList();
        // The hand starts from its old place before the first camera.
        Rigid shift = new Rigid(
                Rotation.IDENTITY, observations.getFirst().crop().position().times(factor - 1));
        Hand start = hand.with(after.shape()).moved(shift);
        return new Fix(PoseSolver.solve(start, PoseSolver.observed(scaled, weights)), origin, scaled, confidence);
    }

    TrackedHand result() {
        Vec3[] keypoints = hand.keypoints();
        return new TrackedHand(
                hand,
                origin,
                views(),
                confidence,
                observations.stream()
                        .mapToDouble(seen -> seen.missMm(keypoints))
                        .average()
                        .orElse(0));
    }
}

package handloom.tracking;

import handloom.geometry.CropCamera;
import handloom.geometry.MutableVec3;
import handloom.geometry.Ray;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.inference.KeypointEstimate;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What the estimator saw of a hand in one view.
 *
 * @param view the camera's position in the rig
 * @param side the hand that was looked for
 * @param directions unit vectors in the world from the crop's position to the 21 keypoints
 */
public record Observation(int view, Side side, CropCamera crop, KeypointEstimate estimate, Vec3[] directions) {
    private static final int[] ALL = IntStream.range(0, Keypoint.ESTIMATED).toArray();
    private static final int[] MIDDLE = {0, Keypoint.of(2, 0), Keypoint.of(2, 1), Keypoint.of(2, 2), Keypoint.of(2, 3)};

    // What is left of the confidence of a network that is sure of the wrong side.
    private static final double WRONG_SIDE_TRUST = 0.3;

    static Observation of(int view, Side side, CropCamera crop, KeypointEstimate estimate) {
        return new Observation(
                view,
                side,
                crop,
                estimate,
                Arrays.stream(estimate.positions()).map(crop::direction).toArray(Vec3[]::new));
    }

    public Ray ray(int keypoint) {
        return new Ray(crop.position(), directions[keypoint]);
    }

    double presence() {
        return estimate.presence();
    }

    /** A network that mistakes the side tends to number the fingers from the wrong edge. */
    double trust() {
        return Math.min(1, WRONG_SIDE_TRUST + 2 * (1 - WRONG_SIDE_TRUST) * estimate.probability(side));
    }

    /**
     * A hand turned inside out along the line of sight casts the same picture and is of the other side. So a network
     * that mistakes the side, as it does for a hand seen edge on, has near and far swapped.
     */
    double relativeDistance(int keypoint) {
        return Math.signum(estimate.probability(side) - 0.5) * estimate.relativeDistances()[keypoint];
    }

    /** The mean distance of keypoints from their rays. */
    double missMm(Vec3[] keypoints) {
        double sum = 0;
        MutableVec3 sight = new MutableVec3();
        for (int k : ALL) {
            sight.set(keypoints[k]).add(crop.position(), -1);
            sum += sight.add(directions[k], -sight.dot(directions[k])).norm();
        }
        return sum / Keypoint.ESTIMATED;
    }

    /** The mean distance of keypoints from where they were seen, in crop widths. */
    double miss(Vec3[] keypoints) {
        return miss(keypoints, ALL);
    }

    /** The same for the wrist and the middle finger, which stay in place where a hand is fitted as the wrong side. */
    double missAlongMiddle(Vec3[] keypoints) {
        return miss(keypoints, MIDDLE);
    }

    private double miss(Vec3[] keypoints, int[] which) {
        double sum = 0;
        MutableVec3 sight = new MutableVec3();
        for (int k : which) {
            sight.set(keypoints[k]).add(crop.position(), -1);
            sum += sight.scale(1 / sight.norm()).add(directions[k], -1).norm();
        }
        return sum / which.length / (2 * crop.halfWidth());
    }

    /** The keypoints as this view alone places them, at a mean distance from the camera. */
    Vec3[] pointsAt(double distance) {
        return IntStream.range(0, Keypoint.ESTIMATED)
                .mapToObj(k -> ray(k).at(distance * Math.max(0.1, 1 + 2 * crop.halfWidth() * relativeDistance(k))))
                .toArray(Vec3[]::new);
    }

    /** The same sight from a rig whose lengths are multiplied. */
    Observation scaled(double factor) {
        return new Observation(
                view,
                side,
                new CropCamera(crop.position().times(factor), crop.worldFromCrop(), crop.halfWidth()),
                estimate,
                directions);
    }
}

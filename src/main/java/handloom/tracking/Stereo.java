package handloom.tracking;

import handloom.geometry.Camera;
import handloom.geometry.Ray;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What two views of a hand say about its size, with no skeleton, and so about the rig's units. */
final class Stereo {
    // From a toddler's hand to a very large one, with room for the error of a single frame.
    private static final double SMALLEST_HAND = 0.5;
    private static final double LARGEST_HAND = 1.55;

    // The mean distance, in crop widths, by which rays to the same hand may pass each other.
    private static final double AGREEMENT = 0.04;

    // No cameras stand within this many millimetres of each other, so such a rig is in metres.
    private static final double SMALLEST_RIG = 5;

    private static final double GENERIC_BONES_MM =
            boneSum(new Hand(Side.RIGHT, HandShape.GENERIC, Skeleton.relaxedPose(Rigid.IDENTITY)).keypoints());

    private Stereo() {}

    /** The keypoints where the rays meet, or null where the views do not show the same hand. */
    static Vec3 @Nullable [] triangulate(Observation one, Observation other) {
        Vec3[] points = new Vec3[Keypoint.ESTIMATED];
        for (int k = 0; k < points.length; k++) {
            Vec3 point = Ray.intersect(List.of(one.ray(k), other.ray(k)));
            if (point == null) {
                return null;
            }
            points[k] = point;
        }
        return (one.miss(points) + other.miss(points)) / 2 < AGREEMENT ? points : null;
    }

    /** The mean distance from its camera at which an observation has the size of a hand of this scale. */
    static double distance(Observation seen, double scale) {
        return scale * GENERIC_BONES_MM / boneSum(seen.pointsAt(1));
    }

    /** The scale of the hand, in rig units, that an observation shows if its keypoints lie about there. */
    static double scale(Observation seen, Vec3[] triangulated) {
        return Arrays.stream(triangulated)
                        .mapToDouble(point -> point.distance(seen.crop().position()))
                        .sum()
                / triangulated.length
                / distance(seen, 1);
    }

    /** The factor on the rig's lengths that makes a hand of this scale human: a metric one if any fits. */
    static double mmPerUnit(double scale, double currentMmPerUnit) {
        for (double metric : new double[] {1, 10, 1000}) {
            double scaled = scale * metric / currentMmPerUnit;
            if (scaled > SMALLEST_HAND && scaled < LARGEST_HAND) {
                return metric;
            }
        }
        return currentMmPerUnit / scale;
    }

    /** The likeliest units before any hand is seen. */
    static double guessMmPerUnit(List<Camera> cameras) {
        Vec3 first = cameras.getFirst().position();
        double extent = cameras.stream()
                .mapToDouble(camera -> camera.position().distance(first))
                .max()
                .orElse(0);
        return extent > 0 && extent < SMALLEST_RIG ? 1000 : 1;
    }

    private static double boneSum(Vec3[] points) {
        return IntStream.range(1, Keypoint.ESTIMATED)
                .mapToDouble(k -> points[k].distance(points[Keypoint.parent(k)]))
                .sum();
    }
}

package handloom.hand;

import handloom.geometry.MutableVec3;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;

/** Forward kinematics, for one hand after another in the same memory. All is in the world. One thread at a time. */
public final class Kinematics {
    private static final ThreadLocal<Kinematics> OWN = ThreadLocal.withInitial(Kinematics::new);

    /** As {@link PosedSkeleton#keypoints}. */
    public final MutableVec3[] points = MutableVec3.several(Keypoint.COUNT);

    /** As {@link PosedSkeleton#axes}. */
    public final MutableVec3[] axes = MutableVec3.several(HandPose.ANGLES);

    // The palm's axes. For a left hand, the first is mirrored.
    private final MutableVec3[] palm = MutableVec3.several(3);

    // A bone's axes, turned from joint to joint.
    private final MutableVec3 across = new MutableVec3();
    private final MutableVec3 along = new MutableVec3();
    private final MutableVec3 nail = new MutableVec3();
    private final MutableVec3 spare = new MutableVec3();

    /** Valid until this thread's next call. */
    static Kinematics of(Hand hand) {
        Kinematics own = OWN.get();
        own.pose(hand);
        return own;
    }

    public void pose(Hand hand) {
        Rotation worldFromWrist = hand.pose().worldFromWrist().rotation();
        palm[0].set(worldFromWrist.apply(Vec3.X)).scale(hand.side().mirror());
        palm[1].set(worldFromWrist.apply(Vec3.Y));
        palm[2].set(worldFromWrist.apply(Vec3.Z));
        points[0].set(hand.pose().worldFromWrist().translation());
        placeOnPalm(Keypoint.PALM.ordinal(), Skeleton.PALM_CENTRE, hand.shape(), Keypoint.MIDDLE_MCP.ordinal() - 1);
        for (int digit = 0; digit < Skeleton.DIGITS; digit++) {
            poseDigit(hand, digit);
        }
    }

    private void poseDigit(Hand hand, int digit) {
        int first = 4 * digit;
        int mirror = hand.side().mirror();
        HandShape shape = hand.shape();
        double[] angles = hand.pose().angles();
        placeOnPalm(Keypoint.of(digit, 0), Skeleton.BASES[digit], shape, first);
        Vec3[] rest = Skeleton.RESTS[digit];
        fromPalm(rest[0], mirror, mirror, across);
        fromPalm(rest[1], 1, 1, along);
        fromPalm(rest[2], 1, 1, nail);
        // Flexion comes before spread, so that spread still parts the fingers of a fist instead of twisting them.
        axes[first + 1].set(across, -1);
        turn(nail, along, angles[first + 1]);
        axes[first].set(nail, mirror);
        turn(across, along, mirror * angles[first]);
        axes[first + 2].set(across, -1);
        axes[first + 3].set(across, -1);
        for (int link = 0; link < 3; link++) {
            if (link > 0) {
                turn(nail, along, angles[first + 1 + link]);
            }
            double length = Skeleton.LENGTHS[digit][link] * shape.scale() * shape.proportions()[first + 1 + link];
            int joint = Keypoint.of(digit, link);
            points[joint + 1].set(points[joint], 1).add(along, length);
        }
    }

    private void placeOnPalm(int keypoint, Vec3 generic, HandShape shape, int proportion) {
        double scale = shape.scale() * shape.proportions()[proportion];
        fromPalm(generic, scale * shape.proportions()[HandShape.PALM_WIDTH], scale, points[keypoint]);
        points[keypoint].add(points[0], 1);
    }

    /** A right hand's vector in the palm's frame, with one factor across the palm and another for the other axes. */
    private void fromPalm(Vec3 vector, double acrossFactor, double factor, MutableVec3 into) {
        into.set(palm[0], acrossFactor * vector.x())
                .add(palm[1], factor * vector.y())
                .add(palm[2], factor * vector.z());
    }

    /** Turns two axes in their plane, the first towards the second. */
    private void turn(MutableVec3 first, MutableVec3 second, double angle) {
        double cosine = Math.cos(angle);
        double sine = Math.sin(angle);
        spare.set(first, 1);
        first.scale(cosine).add(second, sine);
        second.scale(cosine).add(spare, -sine);
    }
}

package handloom.tracking;

import handloom.geometry.MutableVec3;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Kinematics;
import handloom.hand.Skeleton;
import java.util.Arrays;

/**
 * A hand's keypoints and their analytic derivatives, for one hand after another in the same memory. The parameters are
 * a shift of the wrist, a turn about it (both in the world), the joint angles and, where the shape is free, the
 * logarithms of its scale and proportions.
 */
final class Linearisation {
    static final int FIRST_ANGLE = 6;
    static final int POSE = HandPose.DEGREES_OF_FREEDOM;
    static final int SHAPE = 1 + HandShape.PROPORTIONS;

    final double[] angles = new double[HandPose.ANGLES];

    /** One for each of the 21 estimated keypoints. */
    final MovingPoint[] moving = new MovingPoint[Keypoint.ESTIMATED];

    /** Working memory for one term at a time. */
    final SharedMean mean;

    private final Kinematics skeleton = new Kinematics();
    private final MutableVec3[] points = skeleton.points;
    private final MutableVec3 offset = new MutableVec3();
    private final int parameters;

    /** @param parameters {@link #POSE}, or that and {@link #SHAPE} */
    Linearisation(int parameters) {
        this.parameters = parameters;
        this.mean = new SharedMean(parameters);
        Arrays.setAll(moving, k -> new MovingPoint(points[k]));
    }

    void set(Hand hand) {
        skeleton.pose(hand);
        System.arraycopy(hand.pose().angles(), 0, angles, 0, angles.length);
        for (int k = 0; k < moving.length; k++) {
            addPose(k);
        }
        if (parameters > POSE) {
            Vec3 across = hand.pose().worldFromWrist().rotation().apply(Vec3.X);
            for (int k = 1; k < moving.length; k++) {
                addShape(k, across);
            }
        }
    }

    /** From a place to a keypoint. Valid until the next call. */
    MutableVec3 from(Vec3 origin, int keypoint) {
        return offset.set(points[keypoint], 1).add(origin, -1);
    }

    private MutableVec3 between(int first, int second) {
        return offset.set(points[second], 1).add(points[first], -1);
    }

    private void addPose(int keypoint) {
        moving[keypoint].reset(points[0]);
        int firstAngle = (keypoint - 1) / 4 * 4;
        for (int angle = firstAngle; angle < firstAngle + 4 && Skeleton.pivot(angle) < keypoint; angle++) {
            moving[keypoint].turnsWith(FIRST_ANGLE + angle, skeleton.axes[angle], points[Skeleton.pivot(angle)]);
        }
    }

    private void addShape(int keypoint, Vec3 across) {
        int base = (keypoint - 1) / 4 * 4 + 1;
        moving[keypoint].movesWith(POSE, between(0, keypoint));
        for (int bone = base; bone <= keypoint; bone++) {
            moving[keypoint].movesWith(POSE + bone, between(Keypoint.parent(bone), bone));
        }
        double aside = between(0, base).dot(across);
        moving[keypoint].movesWith(
                POSE + 1 + HandShape.PALM_WIDTH, offset.set(across).scale(aside));
    }

    /** The pose after a step in these parameters, held within the joint limits. */
    static HandPose moved(HandPose pose, double[] step) {
        double[] angles = new double[HandPose.ANGLES];
        Arrays.setAll(angles, i -> Skeleton.clamp(i, pose.angles()[i] + step[FIRST_ANGLE + i]));
        Rigid wrist = pose.worldFromWrist();
        return new HandPose(
                new Rigid(
                        Rotation.ofVector(new Vec3(step[3], step[4], step[5])).times(wrist.rotation()),
                        wrist.translation().plus(new Vec3(step[0], step[1], step[2]))),
                angles);
    }

    static HandShape moved(HandShape shape, double[] shapeStep) {
        double[] proportions = new double[HandShape.PROPORTIONS];
        Arrays.setAll(proportions, i -> shape.proportions()[i] * Math.exp(shapeStep[1 + i]));
        return new HandShape(shape.scale() * Math.exp(shapeStep[0]), proportions);
    }
}

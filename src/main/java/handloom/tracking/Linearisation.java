package handloom.tracking;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.PosedSkeleton;
import handloom.hand.Skeleton;
import java.util.Arrays;

/**
 * A hand's keypoints and their analytic derivatives. The parameters are a shift of the wrist, a turn about it (both in
 * the world), the joint angles and, where the shape is free, the logarithms of its scale and proportions.
 */
final class Linearisation {
    static final int FIRST_ANGLE = 6;
    static final int POSE = HandPose.DEGREES_OF_FREEDOM;
    static final int SHAPE = 1 + HandShape.PROPORTIONS;

    final Hand hand;
    final Vec3[] points;

    /** One for each of the 21 estimated keypoints. */
    final MovingPoint[] moving;

    /**
     * @param parameters {@link #POSE}, or that and {@link #SHAPE}
     * @param moving to be overwritten
     */
    Linearisation(Hand hand, int parameters, MovingPoint[] moving) {
        this.moving = moving;
        PosedSkeleton skeleton = Skeleton.pose(hand);
        this.hand = hand;
        this.points = skeleton.keypoints();
        for (int k = 0; k < moving.length; k++) {
            addPose(k, skeleton.axes());
            if (parameters > POSE && k > 0) {
                addShape(k);
            }
        }
    }

    private void addPose(int keypoint, Vec3[] axes) {
        moving[keypoint].reset(points[keypoint], points[0]);
        int firstAngle = (keypoint - 1) / 4 * 4;
        for (int angle = firstAngle; angle < firstAngle + 4 && Skeleton.pivot(angle) < keypoint; angle++) {
            moving[keypoint].turnsWith(FIRST_ANGLE + angle, axes[angle], points[Skeleton.pivot(angle)]);
        }
    }

    private void addShape(int keypoint) {
        int base = (keypoint - 1) / 4 * 4 + 1;
        moving[keypoint].movesWith(POSE, points[keypoint].minus(points[0]));
        for (int bone = base; bone <= keypoint; bone++) {
            moving[keypoint].movesWith(POSE + bone, points[bone].minus(points[Keypoint.parent(bone)]));
        }
        Vec3 across = hand.pose().worldFromWrist().rotation().apply(Vec3.X);
        moving[keypoint].movesWith(
                POSE + 1 + HandShape.PALM_WIDTH, across.times(across.dot(points[base].minus(points[0]))));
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

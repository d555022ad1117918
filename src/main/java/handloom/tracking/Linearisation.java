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
    private final Vec3[] axes;

    Linearisation(Hand hand) {
        PosedSkeleton skeleton = Skeleton.pose(hand);
        this.hand = hand;
        this.points = skeleton.keypoints();
        this.axes = skeleton.axes();
    }

    /** Adds to {@code row} the derivative of {@code direction · keypoint}, for one of the 21 estimated keypoints. */
    void addDerivative(int keypoint, Vec3 direction, double[] row) {
        Vec3 point = points[keypoint];
        Vec3 fromWrist = point.minus(points[0]);
        Vec3 torque = fromWrist.cross(direction);
        row[0] += direction.x();
        row[1] += direction.y();
        row[2] += direction.z();
        row[3] += torque.x();
        row[4] += torque.y();
        row[5] += torque.z();
        if (keypoint == 0) {
            return;
        }
        int firstAngle = (keypoint - 1) / 4 * 4;
        for (int angle = firstAngle; angle < firstAngle + 4 && Skeleton.pivot(angle) < keypoint; angle++) {
            row[FIRST_ANGLE + angle] +=
                    axes[angle].dot(point.minus(points[Skeleton.pivot(angle)]).cross(direction));
        }
        if (row.length > POSE) {
            row[POSE] += direction.dot(fromWrist);
            for (int bone = keypoint; bone > 0; bone = Keypoint.parent(bone)) {
                row[POSE + bone] += direction.dot(points[bone].minus(points[Keypoint.parent(bone)]));
            }
            Vec3 across = hand.pose().worldFromWrist().rotation().apply(Vec3.X);
            row[POSE + 1 + HandShape.PALM_WIDTH] +=
                    direction.dot(across) * across.dot(points[firstAngle + 1].minus(points[0]));
        }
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

package handloom.hand;

import handloom.geometry.MutableVec3;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import java.util.stream.IntStream;

/** A hand in the world at one moment. */
public record Hand(Side side, HandShape shape, HandPose pose) {
    /** All 22 keypoints in the world, by ordinal. */
    public Vec3[] keypoints() {
        return MutableVec3.values(Kinematics.of(this).points);
    }

    public Hand with(HandPose newPose) {
        return new Hand(side, shape, newPose);
    }

    public Hand with(HandShape newShape) {
        return new Hand(side, newShape, pose);
    }

    /** The mean distance between the two hands' 21 keypoints. */
    public double distance(Hand other) {
        Vec3[] own = keypoints();
        Vec3[] others = other.keypoints();
        return IntStream.range(0, Keypoint.ESTIMATED)
                        .mapToDouble(k -> own[k].distance(others[k]))
                        .sum()
                / Keypoint.ESTIMATED;
    }

    /** The same hand in another frame. */
    public Hand moved(Rigid newFromWorld) {
        return with(new HandPose(newFromWorld.times(pose.worldFromWrist()), pose.angles()));
    }

    /** The same hand with world lengths multiplied, as for a change of units. */
    public Hand scaled(double factor) {
        return new Hand(
                side,
                shape.withScale(shape.scale() * factor),
                new HandPose(pose.worldFromWrist().scaled(factor), pose.angles()));
    }
}

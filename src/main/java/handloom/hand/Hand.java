package handloom.hand;

import handloom.geometry.Rigid;
import handloom.geometry.Vec3;

/** A hand in the world at one moment. */
public record Hand(Side side, HandShape shape, HandPose pose) {
    /** All 22 keypoints in the world, by ordinal. */
    public Vec3[] keypoints() {
        return Skeleton.pose(this).keypoints();
    }

    public Hand with(HandPose newPose) {
        return new Hand(side, shape, newPose);
    }

    public Hand with(HandShape newShape) {
        return new Hand(side, newShape, pose);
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

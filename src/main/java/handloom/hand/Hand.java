package handloom.hand;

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
}

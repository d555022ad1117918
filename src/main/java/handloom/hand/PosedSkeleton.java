package handloom.hand;

import handloom.geometry.Rigid;
import handloom.geometry.Vec3;

/**
 * The result of forward kinematics, all in the world.
 *
 * @param keypoints by {@link Keypoint} ordinal
 * @param axes for each joint angle, the unit axis about which it turns the rest of its digit
 * @param worldFromBone the palm's frame (the wrist's), then at {@code 1 + 3 * digit + link} that of the bone that starts
 *     at the digit's link: origin in that joint, y along the bone, z towards the nail
 */
public record PosedSkeleton(Vec3[] keypoints, Vec3[] axes, Rigid[] worldFromBone) {}

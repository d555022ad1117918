package handloom.hand;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import java.util.stream.IntStream;

/**
 * The result of forward kinematics, all in the world.
 *
 * @param keypoints by {@link Keypoint} ordinal
 * @param axes for each joint angle, the unit axis about which it turns the rest of its digit
 */
public record PosedSkeleton(Rigid worldFromWrist, Vec3[] keypoints, Vec3[] axes) {
    /** The palm's frame (the wrist's), then at {@code 1 + 3 * digit + link} each {@link #worldFromBone}. */
    public Rigid[] worldFromBones() {
        return IntStream.range(0, Skeleton.BONES)
                .mapToObj(bone -> bone == 0 ? worldFromWrist : worldFromBone((bone - 1) / 3, (bone - 1) % 3))
                .toArray(Rigid[]::new);
    }

    /** The bone that starts at a digit's link: origin in that joint, y along the bone, z towards the nail. */
    public Rigid worldFromBone(int digit, int link) {
        int start = Keypoint.of(digit, link);
        Vec3 across = axes[4 * digit + 3].times(-1);
        Vec3 along = keypoints[start + 1].minus(keypoints[start]).unit();
        return new Rigid(Rotation.ofAxes(across, along, across.cross(along)), keypoints[start]);
    }
}

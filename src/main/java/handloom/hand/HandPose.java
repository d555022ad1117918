package handloom.hand;

import handloom.geometry.Rigid;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The 26 degrees of freedom of a hand. The wrist's frame has y towards the middle knuckle and z out of the back of the
 * hand, so a right thumb lies at negative x and a left thumb at positive x. Equal angles give mirror images.
 *
 * @param angles four a digit from the thumb on: spread and flexion at the base, then flexion at the next two joints
 */
public record HandPose(Rigid worldFromWrist, double[] angles) {
    public static final int ANGLES = 20;
    public static final int DEGREES_OF_FREEDOM = 6 + ANGLES;

    /** Moves towards {@code other}, within joint limits; a share outside 0 to 1 extrapolates. */
    public HandPose lerp(HandPose other, double share) {
        double[] mixed = new double[ANGLES];
        Arrays.setAll(mixed, i -> Skeleton.clamp(i, angles[i] + share * (other.angles[i] - angles[i])));
        return new HandPose(
                new Rigid(
                        worldFromWrist.rotation().slerp(other.worldFromWrist.rotation(), share),
                        worldFromWrist.translation().lerp(other.worldFromWrist.translation(), share)),
                mixed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HandPose pose
                && worldFromWrist.equals(pose.worldFromWrist)
                && Arrays.equals(angles, pose.angles);
    }

    @Override
    public int hashCode() {
        return 31 * worldFromWrist.hashCode() + Arrays.hashCode(angles);
    }
}

package handloom.hand;

import handloom.geometry.MutableVec3;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import java.util.stream.IntStream;

/** The kinematic hand of MEgATrack, section 3.1: a rigid palm, and five digits with four joint angles each. */
public final class Skeleton {
    public static final int DIGITS = 5;
    public static final int BONES = 1 + 3 * DIGITS;

    // A generic adult right hand, in millimetres.
    static final Vec3[] BASES = {
        new Vec3(-23, 23, -10), new Vec3(-23, 88, -2), new Vec3(0, 90, 0), new Vec3(19, 84, -3), new Vec3(36, 74, -8)
    };
    static final double[][] LENGTHS = {{39, 32, 27}, {39, 24, 22}, {43, 27, 23}, {40, 25, 23}, {32, 20, 20}};
    static final Vec3 PALM_CENTRE = new Vec3(3, 52, -4);

    // How each digit leaves the palm when its angles are zero: the axes across it, along it and towards its nail.
    static final Vec3[][] RESTS = {
        rest(new Vec3(-0.62, 0.70, -0.35), new Vec3(-0.75, -0.40, 0.52)),
        rest(new Vec3(-0.06, 1, 0), new Vec3(-0.05, 0, 1)),
        rest(Vec3.Y, Vec3.Z),
        rest(new Vec3(0.05, 1, 0), new Vec3(0.10, 0, 1)),
        rest(new Vec3(0.12, 1, 0), new Vec3(0.22, 0, 1))
    };

    // Lowest, relaxed and highest value of each angle, in degrees. Spread is positive towards the thumb's side.
    private static final double[][] RANGES = {
        {-45, 0, 40}, {-35, 0, 55}, {-25, 12, 75}, {-35, 12, 90},
        {-25, 2, 35}, {-35, 18, 95}, {-10, 22, 115}, {-12, 12, 90},
        {-25, 0, 25}, {-35, 18, 95}, {-10, 25, 115}, {-12, 12, 90},
        {-30, -1, 20}, {-35, 18, 95}, {-10, 25, 115}, {-12, 12, 90},
        {-45, -4, 25}, {-40, 18, 100}, {-10, 22, 115}, {-12, 12, 90}
    };

    private Skeleton() {}

    private static Vec3[] rest(Vec3 direction, Vec3 nail) {
        Vec3 along = direction.unit();
        Vec3 across = along.cross(nail).unit();
        return new Vec3[] {across, along, across.cross(along)};
    }

    public static double lower(int angle) {
        return Math.toRadians(RANGES[angle][0]);
    }

    public static double relaxed(int angle) {
        return Math.toRadians(RANGES[angle][1]);
    }

    public static double upper(int angle) {
        return Math.toRadians(RANGES[angle][2]);
    }

    public static double clamp(int angle, double value) {
        return Math.max(lower(angle), Math.min(upper(angle), value));
    }

    /** The ordinal of the keypoint in which an angle's joint sits. */
    public static int pivot(int angle) {
        return Keypoint.of(angle / 4, Math.max(0, angle % 4 - 1));
    }

    /** The bone from which another hangs; the palm is 0. */
    public static int parentBone(int bone) {
        return bone % 3 == 1 ? 0 : bone - 1;
    }

    /** A name such as {@code index_mcp_spread} or {@code thumb_ip_flexion}. */
    public static String angleName(int angle) {
        return Keypoint.values()[pivot(angle)].label() + (angle % 4 == 0 ? "_spread" : "_flexion");
    }

    /** A hand at ease. */
    public static HandPose relaxedPose(Rigid worldFromWrist) {
        return new HandPose(
                worldFromWrist,
                IntStream.range(0, HandPose.ANGLES)
                        .mapToDouble(Skeleton::relaxed)
                        .toArray());
    }

    /** Forward kinematics. */
    public static PosedSkeleton pose(Hand hand) {
        Kinematics posed = Kinematics.of(hand);
        return new PosedSkeleton(
                hand.pose().worldFromWrist(), MutableVec3.values(posed.points), MutableVec3.values(posed.axes));
    }
}

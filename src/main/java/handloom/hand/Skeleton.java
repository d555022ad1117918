package handloom.hand;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import java.util.stream.IntStream;

/** The kinematic hand of MEgATrack, section 3.1: a rigid palm, and five digits with four joint angles each. */
public final class Skeleton {
    public static final int DIGITS = 5;
    public static final int BONES = 1 + 3 * DIGITS;

    // A generic adult right hand, in millimetres.
    private static final Vec3[] BASES = {
        new Vec3(-23, 23, -10), new Vec3(-23, 88, -2), new Vec3(0, 90, 0), new Vec3(19, 84, -3), new Vec3(36, 74, -8)
    };
    private static final double[][] LENGTHS = {{39, 32, 27}, {39, 24, 22}, {43, 27, 23}, {40, 25, 23}, {32, 20, 20}};
    private static final Vec3 PALM_CENTRE = new Vec3(3, 52, -4);

    // How each digit leaves the palm when its angles are zero: its direction, and where its nail faces.
    private static final Rotation[] RESTS = {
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

    private static Rotation rest(Vec3 direction, Vec3 nail) {
        Vec3 along = direction.unit();
        Vec3 across = along.cross(nail).unit();
        return Rotation.ofAxes(across, along, across.cross(along));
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
        int mirror = hand.side().mirror();
        double scale = hand.shape().scale();
        double[] proportions = hand.shape().proportions();
        double[] angles = hand.pose().angles();
        Rigid worldFromWrist = hand.pose().worldFromWrist();
        double width = mirror * proportions[HandShape.PALM_WIDTH];

        Vec3[] points = new Vec3[Keypoint.COUNT];
        Vec3[] axes = new Vec3[HandPose.ANGLES];
        points[0] = worldFromWrist.translation();
        points[Keypoint.PALM.ordinal()] = worldFromWrist.apply(
                onPalm(PALM_CENTRE, width, scale * proportions[Keypoint.MIDDLE_MCP.ordinal() - 1]));
        BoneAxes bone = new BoneAxes();
        for (int digit = 0; digit < DIGITS; digit++) {
            int first = 4 * digit;
            Rotation rest = RESTS[digit];
            bone.set(worldFromWrist
                    .rotation()
                    .times(new Rotation(rest.w(), rest.x(), mirror * rest.y(), mirror * rest.z())));
            Vec3 joint = worldFromWrist.apply(onPalm(BASES[digit], width, scale * proportions[first]));
            points[Keypoint.of(digit, 0)] = joint;
            // Flexion comes before spread, so that spread still parts the fingers of a fist instead of twisting them.
            axes[first + 1] = bone.hinge();
            bone.flex(angles[first + 1]);
            axes[first] = bone.nail(mirror);
            bone.spread(mirror * angles[first]);
            axes[first + 2] = bone.hinge();
            axes[first + 3] = axes[first + 2];
            for (int link = 0; link < 3; link++) {
                if (link > 0) {
                    bone.flex(angles[first + 1 + link]);
                }
                joint = bone.along(joint, LENGTHS[digit][link] * scale * proportions[first + 1 + link]);
                points[Keypoint.of(digit, link + 1)] = joint;
            }
        }
        return new PosedSkeleton(worldFromWrist, points, axes);
    }

    private static Vec3 onPalm(Vec3 generic, double width, double scale) {
        return new Vec3(generic.x() * width * scale, generic.y() * scale, generic.z() * scale);
    }
}

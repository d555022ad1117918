package handloom.session;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.tracking.TrackedHand;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A tracked hand in about 160 bytes.
 *
 * @param values the wrist's quaternion and position, the joint angles, the confidence and the residual
 */
record StoredHand(Sizing sizing, TrackedHand.Origin origin, int views, float[] values) {
    private static final int FIRST_ANGLE = 7;
    private static final int CONFIDENCE = FIRST_ANGLE + HandPose.ANGLES;
    static final int VALUES = CONFIDENCE + 2;

    /** The shape and the rig's units that a hand was solved with. */
    record Sizing(HandShape shape, double mmPerUnit) {}

    static StoredHand of(TrackedHand tracked, Sizing sizing) {
        float[] values = new float[VALUES];
        values[CONFIDENCE] = (float) tracked.confidence();
        values[CONFIDENCE + 1] = (float) tracked.residualMm();
        return new StoredHand(sizing, tracked.origin(), tracked.views(), values)
                .with(tracked.hand().pose());
    }

    StoredHand with(HandPose pose) {
        Rotation turn = pose.worldFromWrist().rotation();
        Vec3 wrist = pose.worldFromWrist().translation();
        double[] placement = {turn.w(), turn.x(), turn.y(), turn.z(), wrist.x(), wrist.y(), wrist.z()};
        float[] changed = values.clone();
        for (int i = 0; i < CONFIDENCE; i++) {
            changed[i] = (float) (i < FIRST_ANGLE ? placement[i] : pose.angles()[i - FIRST_ANGLE]);
        }
        return new StoredHand(sizing, origin, views, changed);
    }

    HandPose pose() {
        double[] angles = new double[HandPose.ANGLES];
        Arrays.setAll(angles, i -> values[FIRST_ANGLE + i]);
        Rotation turn = new Rotation(values[0], values[1], values[2], values[3]);
        return new HandPose(new Rigid(turn, new Vec3(values[4], values[5], values[6])), angles);
    }

    TrackedHand unpacked(Side side) {
        return new TrackedHand(
                new Hand(side, sizing.shape(), pose()), origin, views, values[CONFIDENCE], values[CONFIDENCE + 1]);
    }

    /**
     * The other side's hand in the same place. A skeleton of the wrong side fits a hand with its back where the palm is
     * and its fingers bent the wrong way, so this turns it over and reverses the bending.
     */
    StoredHand asOtherSide() {
        HandPose pose = pose();
        double[] angles = new double[HandPose.ANGLES];
        Arrays.setAll(angles, i -> Skeleton.clamp(i, i % 4 == 0 ? pose.angles()[i] : -pose.angles()[i]));
        return with(new HandPose(
                pose.worldFromWrist().times(new Rigid(Rotation.about(Vec3.Y, Math.PI), Vec3.ZERO)), angles));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredHand hand
                && Arrays.equals(values, hand.values)
                && views == hand.views
                && origin == hand.origin
                && sizing.equals(hand.sizing);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }
}

package handloom.formats.labels;

import handloom.geometry.Rig;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Label;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where an export's labels come from: a session, or a data set's own truth. */
interface Labels {
    /** In mm. */
    Rig rig();

    /** Null for a frame that is left out. */
    @Nullable
    Frame at(int frame);

    /**
     * A hand in the world.
     *
     * @param pose null where only points are known
     * @param palmNormal null where it has to be worked out from the points
     */
    record Hand3d(
            Side side,
            Map<Keypoint, Vec3> points,
            @Nullable Hand pose,
            @Nullable Vec3 palmNormal) {}

    /** @param vouchedFor whether a person said which hands there are, be it none */
    record Frame(List<Hand3d> hands, List<Label> boxes, boolean vouchedFor) {}
}

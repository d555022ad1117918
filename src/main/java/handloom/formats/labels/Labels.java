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

    /**
     * Whether a frame goes into the export.
     *
     * @param labelledOnly whether to leave out a frame in which no hand was found and nobody said that there is none */
    boolean includes(int frame, boolean labelledOnly);

    List<Hand3d> hands(int frame);

    List<Label> boxes(int frame);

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
}

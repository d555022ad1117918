package handloom.formats.labels;

import handloom.geometry.Rig;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.live.Frame;
import handloom.session.Edits;
import handloom.session.Label;
import handloom.session.Snapshot;
import handloom.tracking.TrackedHand;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The labels of a session.
 *
 * @param wholeFrames whether to leave a frame out altogether rather than drop one hand from it
 */
record SessionLabels(Snapshot snapshot, boolean approvedOnly, boolean wholeFrames) implements Labels {
    @Override
    public Rig rig() {
        return snapshot.rig();
    }

    @Override
    public @Nullable Frame at(int frame) {
        Edits edits = snapshot.edits();
        if (edits.discarded().contains(frame)) {
            return null;
        }
        List<Label> boxes = new ArrayList<>(snapshot.labels(frame));
        List<Hand3d> hands = new ArrayList<>();
        boolean approved = false;
        boolean allAbsent = true;
        for (Side side : Side.values()) {
            boolean absent = edits.absent(side).contains(frame);
            boolean sideApproved = edits.approved(side).contains(frame);
            approved |= sideApproved;
            allAbsent &= absent;
            TrackedHand tracked = absent ? null : snapshot.hand(frame, side);
            if (approvedOnly && !sideApproved) {
                if (boxes.removeIf(box -> box.side() == side) && wholeFrames) {
                    return null;
                }
            } else if (tracked != null) {
                hands.add(inWorld(tracked.hand()));
            }
        }
        return approvedOnly && !approved ? null : new Frame(hands, boxes, approved || allAbsent);
    }

    private static Hand3d inWorld(Hand hand) {
        Vec3[] keypoints = hand.keypoints();
        Map<Keypoint, Vec3> points = new EnumMap<>(Keypoint.class);
        for (Keypoint keypoint : Keypoint.values()) {
            points.put(keypoint, keypoints[keypoint.ordinal()]);
        }
        return new Hand3d(
                hand.side(),
                points,
                hand,
                hand.pose().worldFromWrist().rotation().apply(Vec3.Z).times(-1));
    }
}

package handloom.formats.labels;

import handloom.geometry.Rig;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Edits;
import handloom.session.Label;
import handloom.session.Snapshot;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The labels of a session.
 *
 * @param wholeFrames whether to leave a frame out altogether rather than drop one hand from it
 */
record SessionLabels(Snapshot snapshot, boolean approvedOnly, boolean wholeFrames) implements Labels {
    private static final int BRIEF_FRAMES = 15;

    @Override
    public Rig rig() {
        return snapshot.rig();
    }

    @Override
    public boolean includes(int frame, boolean labelledOnly) {
        Edits edits = snapshot.edits();
        if (edits.discarded().contains(frame)) {
            return false;
        }
        boolean approved =
                Stream.of(Side.values()).anyMatch(side -> edits.approved(side).contains(frame));
        if (approvedOnly) {
            return approved
                    && (!wholeFrames || snapshot.labels(frame).stream().allMatch(box -> wanted(frame, box.side())));
        }
        if (wholeFrames && Stream.of(Side.values()).anyMatch(side -> brieflyLost(frame, side))) {
            return false;
        }
        return !labelledOnly
                || approved
                || Stream.of(Side.values()).anyMatch(side -> snapshot.tracked(frame, side))
                || Stream.of(Side.values()).allMatch(side -> edits.absent(side).contains(frame))
                || !snapshot.labels(frame).isEmpty();
    }

    @Override
    public List<Hand3d> hands(int frame) {
        return Stream.of(Side.values())
                .filter(side ->
                        wanted(frame, side) && !snapshot.edits().absent(side).contains(frame))
                .flatMap(side -> Stream.ofNullable(snapshot.hand(frame, side)))
                .map(tracked -> inWorld(tracked.hand()))
                .toList();
    }

    @Override
    public List<Label> boxes(int frame) {
        return snapshot.labels(frame).stream()
                .filter(box -> wanted(frame, box.side()))
                .toList();
    }

    /** A hand that is tracked just before and after is surely there, unless a person has said otherwise. */
    private boolean brieflyLost(int frame, Side side) {
        IntPredicate trackedTowards = step -> IntStream.rangeClosed(1, BRIEF_FRAMES)
                .map(distance -> frame + step * distance)
                .anyMatch(near -> near >= 0 && near < snapshot.frameCount() && snapshot.tracked(near, side));
        return snapshot.continuous()
                && !snapshot.tracked(frame, side)
                && !snapshot.edits().absent(side).contains(frame)
                && !snapshot.edits().approved(side).contains(frame)
                && trackedTowards.test(-1)
                && trackedTowards.test(1)
                && snapshot.labels(frame).stream().noneMatch(box -> box.side() == side);
    }

    private boolean wanted(int frame, Side side) {
        return !approvedOnly || snapshot.edits().approved(side).contains(frame);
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

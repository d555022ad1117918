package handloom.session;

import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Derives one hand's pinned layer from its tracks: solved where there are pins, and eased in and out around them. */
final class Pins {
    /** How many frames on each side of a pin move with it. */
    static final int BLEND_FRAMES = 8;

    private final Scene scene;
    private final Edits edits;
    private final Run run;
    private final Side side;
    private final Lane lane;

    Pins(Scene scene, Edits edits, Run run, Side side) {
        this.scene = scene;
        this.edits = edits;
        this.run = run;
        this.side = side;
        lane = run.lane(side);
    }

    /** The run after the tracks or pins of some frames have changed. Approved frames stay as they are. */
    Run refreshed(FrameSet changed) {
        FrameSet near = changed.widened(BLEND_FRAMES, scene.frameCount());
        FrameSet pinFrames = near.filter(this::hasPin);
        if (pinFrames.isEmpty() && near.frames().noneMatch(lane.pinned()::has)) {
            return run;
        }
        FrameSet approved = edits.approved(side);
        FrameMap<StoredHand>.Editor pinned = lane.pinned().edit();
        pinFrames
                .intersection(changed)
                .minus(approved)
                .frames()
                .forEach(frame -> pinned.set(frame, stored(frame, solved(frame))));
        near.minus(pinFrames)
                .minus(approved)
                .frames()
                .forEach(frame -> pinned.set(frame, stored(frame, blended(frame, pinned))));
        return run.with(side, lane.withPinned(pinned.done()));
    }

    /** Where tracking has since lost the hand, the pins hold on to the last one solved. */
    @Nullable
    Hand solved(int frame) {
        Hand start = hand(basis(frame), frame);
        List<Camera> cameras = scene.rig(run).at(frame);
        return start == null || cameras.isEmpty() ? null : PinSolver.solve(start, edits.pins(frame, side), cameras);
    }

    /** Adds a share of what the nearest pin on each side changed in its own frame; null if none is near. */
    private @Nullable Hand blended(int frame, FrameMap<StoredHand>.Editor pinned) {
        Hand hand = hand(lane.tracked().get(frame), frame);
        if (hand == null || !scene.continuous()) {
            return null;
        }
        int[] pinFrames = {nearestPin(frame, -1), nearestPin(frame, 1)};
        int reach = Math.min(BLEND_FRAMES + 1, pinFrames[1] - pinFrames[0]);
        HandPose pose = hand.pose();
        for (int pinFrame : pinFrames) {
            Hand before = hand(lane.tracked().get(pinFrame), pinFrame);
            Hand after = hand(pinned.get(pinFrame), pinFrame);
            int distance = Math.abs(frame - pinFrame);
            if (before != null && after != null && distance < reach) {
                pose = moved(pose, before.pose(), after.pose(), (1 + Math.cos(Math.PI * distance / reach)) / 2);
            }
        }
        return pose.equals(hand.pose()) ? null : hand.with(pose);
    }

    /** Just out of reach where there is none. */
    private int nearestPin(int frame, int step) {
        int distance = 1;
        while (distance <= BLEND_FRAMES && !hasPin(frame + step * distance)) {
            distance++;
        }
        return frame + step * distance;
    }

    /** The change is carried in the wrist's own frame, so that it turns with the hand. */
    private static HandPose moved(HandPose pose, HandPose before, HandPose after, double share) {
        HandPose part = before.lerp(after, share);
        double[] angles = new double[HandPose.ANGLES];
        Arrays.setAll(angles, i -> Skeleton.clamp(i, pose.angles()[i] + part.angles()[i] - before.angles()[i]));
        Rigid change = before.worldFromWrist().inverse().times(part.worldFromWrist());
        return new HandPose(pose.worldFromWrist().times(change), angles);
    }

    private boolean hasPin(int frame) {
        return edits.points().has(frame) && !edits.pins(frame, side).isEmpty();
    }

    private @Nullable StoredHand basis(int frame) {
        return lane.tracked().has(frame)
                ? lane.tracked().get(frame)
                : lane.pinned().get(frame);
    }

    private @Nullable Hand hand(@Nullable StoredHand stored, int frame) {
        return stored == null ? null : scene.unpacked(stored, frame, side, run).hand();
    }

    private @Nullable StoredHand stored(int frame, @Nullable Hand hand) {
        StoredHand basis = basis(frame);
        if (hand == null || basis == null) {
            return null;
        }
        return StoredHand.of(
                basis.unpacked(side).with(hand),
                new StoredHand.Sizing(hand.shape(), run.calibration().mmPerUnit()));
    }
}

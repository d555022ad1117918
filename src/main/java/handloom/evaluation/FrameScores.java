package handloom.evaluation;

import handloom.formats.Keypoints3d;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Snapshot;
import handloom.tracking.TrackedHand;
import java.util.Map;
import java.util.stream.IntStream;

/** The evaluation's measures for one hand in one frame. They are NaN where there is nothing to measure. */
public final class FrameScores {
    private FrameScores() {}

    /** The mean error over the keypoints that the truth has. */
    public static double errorMm(Snapshot snapshot, Keypoints3d truth, int frame, Side side) {
        Map<Keypoint, Vec3> points = truth.at(frame, side);
        return points.isEmpty() || !snapshot.tracked(frame, side)
                ? Double.NaN
                : Comparison.of(snapshot, frame, side, points).meanErrorMm();
    }

    /** The mean over the keypoints, in mm a frame squared. */
    public static double accelerationMm(Snapshot snapshot, int frame, Side side) {
        Vec3[][] around = new Vec3[3][];
        for (int i = 0; i < around.length; i++) {
            TrackedHand tracked = snapshot.hand(frame + i - 1, side);
            if (tracked == null || !snapshot.continuous()) {
                return Double.NaN;
            }
            around[i] = tracked.hand().keypoints();
        }
        return IntStream.range(0, Keypoint.ESTIMATED)
                        .mapToDouble(k -> 2 * around[1][k].distance(around[0][k].lerp(around[2][k], 0.5)))
                        .sum()
                / Keypoint.ESTIMATED;
    }
}

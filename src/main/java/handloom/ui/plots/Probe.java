package handloom.ui.plots;

import handloom.evaluation.FrameScores;
import handloom.formats.Keypoints3d;
import handloom.hand.Side;
import handloom.session.Snapshot;
import handloom.tracking.TrackedHand;
import handloom.ui.inspect.Networks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A measure with all that it needs besides the tracks. Equal probes give equal values.
 *
 * @param side the hand whose reprojection error is measured, one line a camera; the other measures have a line a hand
 */
record Probe(
        Measure measure,
        @Nullable Side side,
        int angle,
        @Nullable Keypoints3d truth) {
    int lines(Snapshot snapshot) {
        return side == null ? Side.values().length : snapshot.rig().size();
    }

    /** A value for each line, NaN where there is none. */
    double[] at(Snapshot snapshot, int frame, Networks networks) {
        TrackedHand tracked = side == null ? null : snapshot.hand(frame, side);
        if (tracked != null) {
            return networks.with(
                    snapshot,
                    inspector -> inspector.reprojectionErrorsPx(frame, tracked.hand(), snapshot.calibration()));
        }
        double[] values = new double[lines(snapshot)];
        Arrays.setAll(values, line -> side == null ? ofHand(snapshot, frame, Side.values()[line]) : Double.NaN);
        return values;
    }

    private double ofHand(Snapshot snapshot, int frame, Side hand) {
        TrackedHand tracked = snapshot.hand(frame, hand);
        if (tracked == null) {
            return Double.NaN;
        }
        return switch (measure) {
            case REPROJECTION, RESIDUAL -> tracked.residualMm();
            case CONFIDENCE -> tracked.confidence();
            case ACCELERATION -> FrameScores.accelerationMm(snapshot, frame, hand);
            case VIEWS -> Integer.bitCount(tracked.views());
            case ERROR -> truth == null ? Double.NaN : FrameScores.errorMm(snapshot, truth, frame, hand);
            case ANGLE -> Math.toDegrees(tracked.hand().pose().angles()[angle]);
        };
    }
}

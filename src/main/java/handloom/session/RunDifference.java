package handloom.session;

import handloom.hand.Side;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * A place where two runs part.
 *
 * @param distanceMm the mean distance between their keypoints; infinite where only one of them has the hand
 */
public record RunDifference(int frame, Side side, double distanceMm) {
    /** One place stands for this many frames on each side of it. */
    private static final int SPACING_FRAMES = 10;

    private static final double NEGLIGIBLE_MM = 0.01;

    /** The largest first, leaving out frames that either run has yet to track. Takes time in proportion to the frames. */
    public static List<RunDifference> largest(Snapshot a, Snapshot b) {
        List<RunDifference> places = new ArrayList<>();
        for (Side side : Side.values()) {
            FrameSet inA = a.trackedFrames(side).minus(a.pending(side)).minus(b.pending(side));
            FrameSet inB = b.trackedFrames(side).minus(a.pending(side)).minus(b.pending(side));
            inA.difference(inB)
                    .spans()
                    .forEach(span -> places.add(new RunDifference(span.first(), side, Double.POSITIVE_INFINITY)));
            BitSet covered = new BitSet();
            List<RunDifference> shared = inA.intersection(inB)
                    .frames()
                    .mapToObj(frame -> new RunDifference(
                            frame,
                            side,
                            Objects.requireNonNull(a.hand(frame, side))
                                    .hand()
                                    .distance(Objects.requireNonNull(b.hand(frame, side))
                                            .hand())))
                    .filter(place -> place.distanceMm > NEGLIGIBLE_MM)
                    .sorted(Comparator.comparingDouble(RunDifference::distanceMm)
                            .reversed())
                    .toList();
            for (RunDifference place : shared) {
                if (!covered.get(place.frame)) {
                    covered.set(Math.max(0, place.frame - SPACING_FRAMES), place.frame + SPACING_FRAMES + 1);
                    places.add(place);
                }
            }
        }
        places.sort(Comparator.comparingDouble(RunDifference::distanceMm).reversed());
        return places;
    }
}

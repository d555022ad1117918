package handloom.session;

import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Doubt.Reason;
import handloom.tracking.TrackedHand;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Ranks the spans in which the tracker may be wrong. Each sign is measured against what is usual in this recording, since
 * that differs with the rig, the light and the speed of the hands. Takes time in proportion to the frames.
 */
public final class ReviewQueue {
    private static final double THRESHOLD = 1;

    /** Doubtful frames this close together are looked at as one span. */
    private static final int BRIDGED_FRAMES = 2;

    // The rise above the usual that makes a frame doubtful by itself: at least a floor, else a multiple of the usual.
    private static final double RESIDUAL_FLOOR_MM = 2.5;
    private static final double RESIDUAL_FACTOR = 1;
    private static final double ACCELERATION_FLOOR_MM = 15;
    private static final double ACCELERATION_FACTOR = 5;
    private static final double CONFIDENCE_DROP = 0.4;

    // A hand that comes back soon was probably there all along; a long gap is more often a hand out of view.
    private static final double SHORT_GAP_SCORE = 3;
    private static final double HALF_SCORE_GAP_FRAMES = 60;
    private static final double BESIDE_GAP_SCORE = 0.6;

    // A weak sign counts for more where it lasts for this many frames on each side.
    private static final int LASTING_FRAMES = 2;
    private static final double LASTING_FACTOR = 1.4;

    private final List<Doubt> spans = new ArrayList<>();

    private ReviewQueue(Snapshot snapshot) {
        for (Side side : Side.values()) {
            rank(snapshot, side);
        }
        spans.sort(Comparator.comparingDouble(Doubt::score).reversed());
    }

    public static ReviewQueue of(Snapshot snapshot) {
        return new ReviewQueue(snapshot);
    }

    /** The worst first. Approved, absent, discarded and still untracked frames are in none. */
    public List<Doubt> spans() {
        return Collections.unmodifiableList(spans);
    }

    private void rank(Snapshot snapshot, Side side) {
        Span all = new Span(0, snapshot.frameCount() - 1);
        FrameSet tracked = snapshot.trackedFrames(side);
        FrameSet open = FrameSet.of(all)
                .minus(snapshot.edits().frozen(side))
                .minus(snapshot.edits().discarded())
                .minus(snapshot.pending(side));
        // A hand that is nowhere in the recording is not lost, nor is one that a person has boxed.
        FrameSet lost = tracked.isEmpty() || !snapshot.continuous()
                ? FrameSet.EMPTY
                : open.minus(tracked).filter(frame -> !boxed(snapshot, frame, side));
        Map<Reason, float[]> signs = signs(snapshot, side, tracked, lost);
        float[] own = new float[all.size()];
        open.frames()
                .forEach(frame -> own[frame] = (float) Math.sqrt(signs.values().stream()
                        .mapToDouble(sign -> sign[frame] * sign[frame])
                        .sum()));
        float[] total = own.clone();
        if (snapshot.continuous()) {
            open.frames()
                    .forEach(frame ->
                            total[frame] = (float) Math.max(own[frame], LASTING_FACTOR * lasting(own, frame)));
        }

        FrameSet flagged = FrameSet.where(all, frame -> total[frame] >= THRESHOLD);
        List<Span> bridges = FrameSet.of(all).minus(flagged).spans().stream()
                .filter(gap -> gap.size() <= BRIDGED_FRAMES && gap.first() > 0 && gap.last() < all.last())
                .toList();
        for (Span span : flagged.plus(FrameSet.of(bridges).intersection(open)).spans()) {
            int worst = FrameSet.of(span)
                    .frames()
                    .reduce((a, b) -> total[b] > total[a] ? b : a)
                    .orElseThrow();
            Reason reason = Collections.max(
                            signs.entrySet(), Comparator.comparingDouble(sign -> sign.getValue()[worst]))
                    .getKey();
            spans.add(new Doubt(side, span, worst, total[worst], reason));
        }
    }

    /** The mean of the scores round a frame, each capped so that one bad frame does not taint its neighbours. */
    private static double lasting(float[] scores, int frame) {
        double most = Math.min(THRESHOLD, 1.5 * scores[frame]);
        double sum = 0;
        for (int near = Math.max(0, frame - LASTING_FRAMES);
                near <= Math.min(scores.length - 1, frame + LASTING_FRAMES);
                near++) {
            sum += Math.min(most, scores[near]);
        }
        return sum / (2 * LASTING_FRAMES + 1);
    }

    private static Map<Reason, float[]> signs(Snapshot snapshot, Side side, FrameSet tracked, FrameSet lost) {
        int frames = snapshot.frameCount();
        float[] residual = new float[frames];
        float[] doubt = new float[frames];
        float[] acceleration = new float[frames];
        for (Span span : tracked.spans()) {
            Deque<Vec3[]> recent = new ArrayDeque<>();
            for (int frame = span.first(); frame <= span.last(); frame++) {
                TrackedHand hand = Objects.requireNonNull(snapshot.hand(frame, side));
                residual[frame] = (float) hand.residualMm();
                doubt[frame] = (float) (1 - hand.confidence());
                recent.add(hand.hand().keypoints());
                if (recent.size() == 3 && snapshot.continuous()) {
                    acceleration[frame - 1] =
                            (float) meanAcceleration(recent.remove(), recent.getFirst(), recent.getLast());
                } else if (recent.size() == 3) {
                    recent.clear();
                }
            }
        }
        float[] loss = new float[frames];
        lost.widened(1, frames).intersection(tracked).frames().forEach(frame -> loss[frame] = (float) BESIDE_GAP_SCORE);
        for (Span gap : lost.spans()) {
            double score = THRESHOLD + (SHORT_GAP_SCORE - THRESHOLD) / (1 + gap.size() / HALF_SCORE_GAP_FRAMES);
            Arrays.fill(loss, gap.first(), gap.last() + 1, (float) score);
        }
        Map<Reason, float[]> signs = new EnumMap<>(Reason.class);
        signs.put(Reason.LOST, loss);
        signs.put(Reason.VIEWS_DISAGREE, aboveUsual(residual, tracked, RESIDUAL_FLOOR_MM, RESIDUAL_FACTOR));
        signs.put(Reason.LOW_CONFIDENCE, aboveUsual(doubt, tracked, CONFIDENCE_DROP, 0));
        signs.put(Reason.JUMP, aboveUsual(acceleration, tracked, ACCELERATION_FLOOR_MM, ACCELERATION_FACTOR));
        return signs;
    }

    private static double meanAcceleration(Vec3[] before, Vec3[] now, Vec3[] after) {
        return IntStream.range(0, Keypoint.ESTIMATED)
                .mapToDouble(
                        k -> before[k].plus(after[k]).minus(now[k].times(2)).norm())
                .average()
                .orElseThrow();
    }

    /** Rescales values in place: 0 up to their median, and 1 at the rise that is doubtful. */
    private static float[] aboveUsual(float[] values, FrameSet tracked, double floor, double factor) {
        double[] sorted =
                tracked.frames().mapToDouble(frame -> values[frame]).sorted().toArray();
        double usual = sorted.length == 0 ? 0 : sorted[sorted.length / 2];
        for (int frame = 0; frame < values.length; frame++) {
            values[frame] = (float) Math.max(0, (values[frame] - usual) / Math.max(floor, factor * usual));
        }
        return values;
    }

    private static boolean boxed(Snapshot snapshot, int frame, Side side) {
        return snapshot.edits().hasBox(frame, side)
                || snapshot.edits().at(frame).stream()
                        .anyMatch(edit -> edit instanceof Edit.Interpolated && edit.concerns(side));
    }
}

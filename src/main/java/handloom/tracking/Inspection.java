package handloom.tracking;

import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.image.Image;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the tracker sees and decides for one hand in one frame. Positions are in millimetres.
 *
 * @param stored the hand that the session holds, if any
 * @param predicted extrapolated from the neighbouring frames; null where a box or the detector starts the hand
 * @param result null where no hand is found
 * @param energies each term's part of the energy at the start of the fit and after each of its steps
 */
public record Inspection(
        @Nullable TrackedHand stored,
        @Nullable Hand predicted,
        @Nullable TrackedHand result,
        List<ViewReport> views,
        List<Map<Term.Kind, Double>> energies,
        Map<Stage, Double> milliseconds) {
    /** The mean distance of the recomputed keypoints from the stored ones; NaN unless there are both. */
    public double driftMm() {
        if (stored == null || result == null) {
            return Double.NaN;
        }
        Vec3[] kept = stored.hand().keypoints();
        Vec3[] again = result.hand().keypoints();
        return IntStream.range(0, Keypoint.ESTIMATED)
                        .mapToDouble(k -> kept[k].distance(again[k]))
                        .sum()
                / Keypoint.ESTIMATED;
    }

    /** The stages of a frame, each timed by the clock however many cores it uses. */
    public enum Stage {
        DECODE,
        DETECT,
        ESTIMATE,
        SOLVE
    }

    /** What became of a view. */
    public enum Verdict {
        USED("shows the hand, and agrees with the fit"),
        EXCLUDED("hidden by an edit, or left out of the run"),
        OUT_OF_VIEW("too little of the hand is in the picture"),
        OVER_BUDGET("the live preset took other views"),
        NOT_ASKED("nothing suggested a hand here"),
        NO_HAND("the network saw no hand in the crop"),
        OTHER_HAND("the network saw the other hand"),
        DISAGREES("disagrees with the fit");

        private final String reason;

        Verdict(String reason) {
            this.reason = reason;
        }

        public String reason() {
            return reason;
        }
    }

    /**
     * One camera's part.
     *
     * @param looks every run of the estimator on this view, in order
     * @param used the look that took part in the fit, if any
     */
    public record ViewReport(
            int index,
            Camera camera,
            Verdict verdict,
            List<Look> looks,
            @Nullable Look used) {}

    /**
     * One run of the estimator.
     *
     * @param input the crop as the network got it
     * @param heatmap all keypoints' heatmaps in one picture that covers {@code input}; null where the pack has none
     * @param mirrored whether both pictures are flipped left to right against the crop's coordinates
     */
    public record Look(
            Observation observation, Image input, @Nullable Image heatmap, boolean mirrored) {
        /** Where crop coordinates lie in {@link #input}, from 0 to 1. */
        public Vec2 inInput(Vec2 inCrop) {
            return mirrored ? new Vec2(1 - inCrop.x(), inCrop.y()) : inCrop;
        }
    }

    /** How far each keypoint of a hand lands from where it was seen, in the camera's pixels; NaN outside its lens. */
    public static double[] residualsPx(Camera camera, Observation seen, Hand hand) {
        Vec3[] keypoints = hand.keypoints();
        return IntStream.range(0, Keypoint.ESTIMATED)
                .mapToDouble(k -> {
                    Vec2 fitted = camera.project(keypoints[k]);
                    Vec2 observed = camera.project(seen.ray(k).at(1));
                    return fitted == null || observed == null ? Double.NaN : fitted.distance(observed);
                })
                .toArray();
    }

    /** The mean of {@link #residualsPx}, over the keypoints that have one. */
    public static double meanResidualPx(Camera camera, Observation seen, Hand hand) {
        return Arrays.stream(residualsPx(camera, seen, hand))
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN);
    }
}

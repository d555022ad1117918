package handloom.tracking;

import handloom.geometry.Camera;
import handloom.hand.Hand;
import handloom.image.Image;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the tracker sees and decides for one hand in one frame. Positions are in millimetres.
 *
 * @param predicted extrapolated from the neighbouring frames; null where a box or the detector starts the hand
 * @param result null where no hand is found
 * @param energies each term's part of the energy at the start of the fit and after each of its steps
 */
public record Inspection(
        @Nullable Hand predicted,
        @Nullable TrackedHand result,
        List<ViewReport> views,
        List<Map<Term.Kind, Double>> energies,
        Map<Stage, Double> milliseconds) {
    /** The stages of a frame. The networks' times are summed over threads. */
    public enum Stage {
        DECODE,
        DETECT,
        ESTIMATE,
        SOLVE
    }

    /** What became of a view. */
    public enum Verdict {
        USED("used"),
        EXCLUDED("hidden by an edit, or left out of the run"),
        OUT_OF_VIEW("too little of the hand is in the picture"),
        OVER_BUDGET("not among the two best views"),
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
            Observation observation, Image input, @Nullable Image heatmap, boolean mirrored) {}
}

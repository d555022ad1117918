package handloom.tracking;

import handloom.hand.Hand;

/**
 * The tracker's result for one hand in one frame.
 *
 * @param views bit {@code i} is set where camera {@code i} took part in the fit
 * @param confidence from 0 to 1: the network's belief in the hand, over all views that were asked
 * @param residualMm the mean distance of the fitted keypoints from the observed rays: how far the views disagree
 */
public record TrackedHand(Hand hand, Origin origin, int views, double confidence, double residualMm) {
    /** What told the tracker where to look. */
    public enum Origin {
        EXTRAPOLATION,
        DETECTOR,
        EDIT
    }

    public TrackedHand with(Hand newHand) {
        return new TrackedHand(newHand, origin, views, confidence, residualMm);
    }
}

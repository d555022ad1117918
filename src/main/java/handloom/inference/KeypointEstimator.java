package handloom.inference;

import handloom.geometry.CropCamera;
import handloom.geometry.Vec3;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.image.View;
import org.jspecify.annotations.Nullable;

/** Finds a hand's keypoints in a crop. Safe for several threads. */
public interface KeypointEstimator {
    /**
     * One crop to look at.
     *
     * @param crop as {@link HandCrops} frames it
     * @param predicted where the keypoints are expected in the world, or null with no history
     * @param quick whether the estimator may give up some accuracy for speed
     */
    record Request(View view, CropCamera crop, Side side, Vec3 @Nullable [] predicted, boolean quick) {
        public Request(View view, CropCamera crop, Side side, Vec3 @Nullable [] predicted) {
            this(view, crop, side, predicted, false);
        }
    }

    KeypointEstimate estimate(Request request);

    /** The crop as the network gets it. */
    Image input(Request request);

    /** Whether {@link #input} is flipped left to right for that side. */
    default boolean mirrors(Side side) {
        return false;
    }

    /** All keypoints' heatmaps in one grey picture that covers {@link #input}; null for a network without any. */
    default @Nullable Image heatmap(Request request) {
        return null;
    }
}

package handloom.inference;

import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.hand.Side;
import handloom.image.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds hands with no prediction. Safe for several threads. */
public interface HandDetector {
    /**
     * A possible hand.
     *
     * @param crop about as {@link HandCrops} would frame it
     * @param upright false where the detector cannot tell the hand's rotation
     * @param side null where the detector cannot tell
     */
    record Detection(
            CropCamera crop, boolean upright, @Nullable Side side, double score) {}

    /** How many runs it takes to search all that a camera sees. */
    int regions(Intrinsics intrinsics);

    /** One run of the network, on one region; the best finds come first. */
    List<Detection> detect(View view, int region);
}

package handloom.inference;

import handloom.geometry.CropCamera;
import handloom.geometry.Vec3;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.image.View;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a hand's keypoints in a crop. Safe for several threads. */
public interface KeypointEstimator {
    /** How much rests on one estimate. An estimator with several networks may choose among them by it. */
    enum Effort {
        /** The hand is new, or few views see it. */
        FULL,
        /** Other views make up for a slip, or time is short. */
        QUICK,
        /** As {@link #QUICK}, and another view is getting such an estimate already: a second opinion is welcome. */
        SECOND
    }

    /**
     * One crop to look at.
     *
     * @param crop as {@link HandCrops} frames it
     * @param predicted where the keypoints are expected in the world, or null with no history
     */
    record Request(View view, CropCamera crop, Side side, Vec3 @Nullable [] predicted, Effort effort) {
        public Request(View view, CropCamera crop, Side side, Vec3 @Nullable [] predicted) {
            this(view, crop, side, predicted, Effort.FULL);
        }
    }

    KeypointEstimate estimate(Request request);

    /** An estimate for each request, in their order, on as many cores as pay. */
    default List<KeypointEstimate> estimate(List<Request> requests) {
        // One flat list of jobs, since a thread that waits for a parallel stream does not help with those nested in it.
        Map<Request, KeypointEstimate> answers = Collections.synchronizedMap(new IdentityHashMap<>());
        batches(requests).parallelStream().forEach(batch -> {
            Iterator<KeypointEstimate> estimates = together(batch).iterator();
            batch.forEach(request -> answers.put(request, estimates.next()));
        });
        return requests.stream().map(answers::get).toList();
    }

    /** Groups the requests that are best run {@link #together}. */
    default List<List<Request>> batches(List<Request> requests) {
        return requests.stream().map(List::of).toList();
    }

    /** The estimates for one of the {@link #batches}, on the calling thread. */
    default List<KeypointEstimate> together(List<Request> batch) {
        return batch.stream().map(this::estimate).toList();
    }

    /** Whether {@link Effort#SECOND} goes to a network that was trained apart from the others. */
    default boolean hasSecondOpinion() {
        return false;
    }

    /** The crop as the network gets it. */
    Image input(Request request);

    /** Whether {@link #input} is flipped left to right. */
    default boolean mirrors(Request request) {
        return false;
    }

    /** All keypoints' heatmaps in one grey picture that covers {@link #input}; null for a network without any. */
    default @Nullable Image heatmap(Request request) {
        return null;
    }
}

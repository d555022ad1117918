package handloom.inference;

import handloom.image.Image;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two estimators that share a hand's views. Networks trained apart err apart, so the fit to both is closer than the fit
 * to either, and the cheap one saves most of the work.
 */
record PairedEstimator(KeypointEstimator first, KeypointEstimator second) implements KeypointEstimator {
    private KeypointEstimator chosen(Request request) {
        return request.effort() == Effort.SECOND ? second : first;
    }

    @Override
    public KeypointEstimate estimate(Request request) {
        return chosen(request).estimate(request);
    }

    @Override
    public List<List<Request>> batches(List<Request> requests) {
        // The caller's thread takes the last batch, and should not have to wake another for the slowest.
        return Stream.of(second, first)
                .flatMap(one ->
                        one
                                .batches(requests.stream()
                                        .filter(request -> chosen(request).equals(one))
                                        .toList())
                                .stream())
                .toList();
    }

    @Override
    public List<KeypointEstimate> together(List<Request> batch) {
        return chosen(batch.getFirst()).together(batch);
    }

    @Override
    public boolean hasSecondOpinion() {
        return true;
    }

    @Override
    public Image input(Request request) {
        return chosen(request).input(request);
    }

    @Override
    public boolean mirrors(Request request) {
        return chosen(request).mirrors(request);
    }

    @Override
    public @Nullable Image heatmap(Request request) {
        return chosen(request).heatmap(request);
    }
}

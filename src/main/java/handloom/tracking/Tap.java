package handloom.tracking;

import handloom.geometry.Intrinsics;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.HandDetector;
import handloom.inference.KeypointEstimate;
import handloom.inference.KeypointEstimator;
import handloom.tracking.Inspection.Look;
import handloom.tracking.Inspection.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Passes calls on to the networks, and notes what they were asked, what they said and how long it took. */
final class Tap implements HandDetector, KeypointEstimator {
    private record Call(Request request, KeypointEstimate estimate) {}

    private final HandDetector detector;
    private final KeypointEstimator estimator;
    private final List<Call> calls = Collections.synchronizedList(new ArrayList<>());
    private final Map<Stage, Double> milliseconds = Collections.synchronizedMap(new EnumMap<>(Stage.class));

    Tap(HandDetector detector, KeypointEstimator estimator) {
        this.detector = detector;
        this.estimator = estimator;
    }

    <T> T timed(Stage stage, Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        milliseconds.merge(stage, (System.nanoTime() - start) / 1e6, Double::sum);
        return result;
    }

    Map<Stage, Double> milliseconds() {
        return new TreeMap<>(milliseconds);
    }

    List<Look> looks(int view) {
        return calls.stream()
                .filter(call -> call.request().view().index() == view)
                .map(call -> new Look(
                        Observation.of(
                                view, call.request().side(), call.request().crop(), call.estimate()),
                        input(call.request()),
                        estimator.heatmap(call.request()),
                        estimator.mirrors(call.request())))
                .toList();
    }

    @Override
    public int regions(Intrinsics intrinsics) {
        return detector.regions(intrinsics);
    }

    @Override
    public List<Detection> detect(View view, int region) {
        return timed(Stage.DETECT, () -> detector.detect(view, region));
    }

    @Override
    public KeypointEstimate estimate(Request request) {
        return estimate(List.of(request)).getFirst();
    }

    @Override
    public List<KeypointEstimate> estimate(List<Request> requests) {
        List<KeypointEstimate> estimates = timed(Stage.ESTIMATE, () -> estimator.estimate(requests));
        for (int i = 0; i < requests.size(); i++) {
            calls.add(new Call(requests.get(i), estimates.get(i)));
        }
        return estimates;
    }

    @Override
    public boolean hasSecondOpinion() {
        return estimator.hasSecondOpinion();
    }

    @Override
    public Image input(Request request) {
        return estimator.input(request);
    }
}

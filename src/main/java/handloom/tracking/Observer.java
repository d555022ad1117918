package handloom.tracking;

import handloom.geometry.CropCamera;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.KeypointEstimate;
import handloom.inference.KeypointEstimator;
import handloom.inference.KeypointEstimator.Effort;
import handloom.inference.KeypointEstimator.Request;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Asks the estimator, on all cores. */
final class Observer {
    static final double PRESENT = 0.5;

    // A crop that is off by more than this (in crop widths, radians or log size) costs the network accuracy.
    private static final double FRAMING_SHIFT = 0.12;
    private static final double FRAMING_TURN = 0.6;
    private static final double FRAMING_ZOOM = 0.25;

    private final KeypointEstimator estimator;

    Observer(KeypointEstimator estimator) {
        this.estimator = estimator;
    }

    boolean hasSecondOpinion() {
        return estimator.hasSecondOpinion();
    }

    /** The efforts that ask each network once, at its best. */
    List<Effort> opinions() {
        return hasSecondOpinion() ? List.of(Effort.FULL, Effort.SECOND) : List.of(Effort.FULL);
    }

    Observation look(Request request) {
        return observation(request, estimator.estimate(request));
    }

    List<Observation> look(List<Request> requests) {
        Iterator<KeypointEstimate> estimates = estimator.estimate(requests).iterator();
        return requests.stream()
                .map(request -> observation(request, estimates.next()))
                .toList();
    }

    private static Observation observation(Request request, KeypointEstimate estimate) {
        return Observation.of(request.view().index(), request.side(), request.crop(), estimate);
    }

    /** Looks, and once more wherever the crop framed a hand badly, or the second network alone saw none. */
    List<Observation> lookFramed(List<Request> requests) {
        List<Observation> seen = new ArrayList<>(look(requests));
        Map<Integer, Request> again = new LinkedHashMap<>();
        for (int i = 0; i < requests.size(); i++) {
            Request first = requests.get(i);
            CropCamera better = HandCrops.around(first.crop(), seen.get(i).estimate());
            if (seen.get(i).presence() >= PRESENT && !alike(first.crop(), better)) {
                again.put(i, new Request(first.view(), better, first.side(), null, first.effort()));
            } else if (seen.get(i).presence() < PRESENT && secondAlone(first.view(), requests)) {
                again.put(i, new Request(first.view(), first.crop(), first.side(), null, Effort.QUICK));
            }
        }
        Iterator<Observation> answers = look(List.copyOf(again.values())).iterator();
        for (int i : again.keySet()) {
            Observation answer = answers.next();
            if (answer.presence() >= PRESENT) {
                seen.set(i, answer);
            }
        }
        return seen;
    }

    private boolean secondAlone(View view, List<Request> requests) {
        return hasSecondOpinion()
                && requests.stream()
                        .allMatch(
                                request -> request.view().index() != view.index() || request.effort() == Effort.SECOND);
    }

    /** Looks again round what was seen, up to {@code times} times, while the crop frames it badly. */
    Observation settle(View view, Side side, Observation first, int times) {
        Observation seen = first;
        for (int i = 0; i < times; i++) {
            CropCamera better = HandCrops.around(seen.crop(), seen.estimate());
            if (seen.presence() > PRESENT && alike(seen.crop(), better)) {
                break;
            }
            Observation again = look(new Request(view, better, side, null));
            if (again.presence() < PRESENT) {
                return seen.presence() < PRESENT ? again : seen;
            }
            seen = again;
        }
        return seen;
    }

    /** Whether two crops are aimed at the same thing, however they are turned. */
    static boolean sameSubject(CropCamera one, CropCamera other) {
        return one.forward().angle(other.forward()) < FRAMING_SHIFT * 2 * one.halfWidth()
                && Math.abs(Math.log(one.halfWidth() / other.halfWidth())) < 2 * FRAMING_ZOOM;
    }

    private static boolean alike(CropCamera one, CropCamera other) {
        return one.forward().angle(other.forward()) < FRAMING_SHIFT * 2 * one.halfWidth()
                && one.up().angle(other.up()) < FRAMING_TURN
                && Math.abs(Math.log(one.halfWidth() / other.halfWidth())) < FRAMING_ZOOM;
    }
}

package handloom.tracking;

import handloom.geometry.Box;
import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.HandDetector.Detection;
import handloom.inference.KeypointEstimator.Effort;
import handloom.inference.KeypointEstimator.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a drawn box or a detector's find into keypoints in that one view, whatever the hand's rotation. */
final class HandFinder {
    private static final int ROTATIONS = 8;
    private static final int FINALISTS = 2;
    private static final double HOPEFUL = Observer.PRESENT / 4;
    private static final double CONFIRMED = 0.85;

    // Of a greatest merit of 1.7. To reach it, both networks must see the same hand, of the right side, fill the box.
    private static final double CONVINCING = 0.8;

    // A sight within this many crop widths of a tracked hand is that hand.
    private static final double SAME_SIGHT = 0.1;

    // The least overlap between a drawn box and the box round the keypoints found from it.
    private static final double LEAST_OVERLAP = 0.15;

    private final Observer observer;

    HandFinder(Observer observer) {
        this.observer = observer;
    }

    @Nullable
    Observation inBox(View view, Box box, Side side) {
        CropCamera crop = HandCrops.around(view.camera(), box);
        if (crop == null) {
            return null;
        }
        ToDoubleFunction<Observation> merit = seen ->
                seen.presence() * (0.5 + seen.estimate().probability(side)) * Math.sqrt(overlap(view, seen, box));
        // People draw boxes tighter and looser than a crop assumes.
        for (double widening : new double[] {1, 0.65, 1.45}) {
            Observation best = bestRotation(view, crop.widened(widening), side, merit);
            if (best.presence() >= Observer.PRESENT && overlap(view, best, box) >= LEAST_OVERLAP) {
                return best;
            }
        }
        return null;
    }

    /** Null unless the estimator is sure that the find is a hand, and none of the known ones. It may turn out to be of the other side. */
    @Nullable
    Observation confirm(View view, Detection find, Side side, List<Hand> known) {
        // Most finds are nothing, so a cheap look comes first.
        Observation glimpse = Collections.max(
                glimpses(view, find.crop(), side, find.upright() ? 1 : ROTATIONS, Effort.SECOND),
                Comparator.comparingDouble(Observation::presence));
        if (glimpse.presence() < Observer.PRESENT / 2 || shows(glimpse, known)) {
            return null;
        }
        Observation seen = lookCloser(view, glimpse, side);
        if (seen.presence() >= HOPEFUL) {
            seen = observer.settle(view, side, seen, 2);
        }
        if (seen.presence() >= Observer.PRESENT && seen.estimate().probability(side) < 0.5) {
            seen = lookCloser(view, seen, side.other());
        }
        return seen.presence() >= CONFIRMED && !shows(seen, known) ? seen : null;
    }

    private static boolean shows(Observation seen, List<Hand> hands) {
        return hands.stream().anyMatch(hand -> seen.miss(hand.keypoints()) < SAME_SIGHT);
    }

    /** The second network tries all rotations in the time that the first takes for one, so it goes first. */
    private Observation bestRotation(View view, CropCamera crop, Side side, ToDoubleFunction<Observation> merit) {
        record Rated(Observation seen, double merit) {}
        Comparator<Observation> byMerit = Comparator.comparingDouble(merit);
        Function<Observation, Rated> rate = glimpse -> {
            Observation seen = observer.settle(view, side, glimpse, 3);
            return new Rated(seen, merit.applyAsDouble(seen) * seconded(view, seen));
        };
        List<Rated> finalists = new ArrayList<>();
        if (observer.hasSecondOpinion()) {
            Observation hunch = Collections.max(glimpses(view, crop, side, ROTATIONS, Effort.SECOND), byMerit);
            finalists.add(rate.apply(lookCloser(view, hunch, side)));
        }
        if (finalists.stream().noneMatch(rated -> rated.merit() > CONVINCING)) {
            List<Observation> best = glimpses(view, crop, side, ROTATIONS, Effort.FULL).stream()
                    .sorted(byMerit.reversed())
                    .limit(FINALISTS)
                    .toList();
            finalists.addAll(best.parallelStream().map(rate).toList());
        }
        return Collections.max(finalists, Comparator.comparingDouble(Rated::merit))
                .seen();
    }

    private Observation lookCloser(View view, Observation seen, Side side) {
        return observer.look(new Request(view, HandCrops.around(seen.crop(), seen.estimate()), side, null));
    }

    /** How far a second network agrees. Edge on, one alone often takes the forearm for the fingers. */
    private double seconded(View view, Observation seen) {
        if (!observer.hasSecondOpinion()) {
            return 1;
        }
        CropCamera upright = HandCrops.around(seen.crop(), seen.estimate());
        Observation second = observer.look(new Request(view, upright, seen.side(), null, Effort.SECOND));
        return HOPEFUL + second.presence() * Math.exp(-second.miss(seen.pointsAt(1000)) / SAME_SIGHT);
    }

    private List<Observation> glimpses(View view, CropCamera crop, Side side, int rotations, Effort effort) {
        return observer.look(IntStream.range(0, rotations)
                .mapToObj(i -> new Request(view, crop.rolled(2 * Math.PI * i / rotations), side, null, effort))
                .toList());
    }

    private static double overlap(View view, Observation seen, Box box) {
        List<Vec2> pixels = Arrays.stream(seen.pointsAt(1000))
                .flatMap(point -> Stream.ofNullable(view.camera().project(point)))
                .toList();
        return pixels.isEmpty()
                ? 0
                : Box.around(pixels)
                        .intersection(view.camera().intrinsics().bounds())
                        .overlap(box);
    }
}

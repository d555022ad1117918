package handloom.evaluation;

import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Sorts comparisons into tallies. They must come one side at a time, in the order of their frames. */
final class Scorer {
    private final Tally overall = new Tally();
    private final Tally stereo = new Tally();
    private final Tally monocular = new Tally();
    private final Map<Side, Tally> byHand = new EnumMap<>(Side.class);
    private final Map<Keypoint, Tally> byKeypoint = new EnumMap<>(Keypoint.class);
    private final boolean continuous;

    // The last tracked hands, as long as they are in consecutive frames.
    private final Deque<Comparison> recent = new ArrayDeque<>();

    /** @param continuous false for stills, which have no acceleration */
    Scorer(boolean continuous) {
        this.continuous = continuous;
    }

    void add(Comparison hand) {
        boolean tracked = hand.tracked() != null;
        List<Tally> groups = groups(hand);
        groups.forEach(tally -> tally.addHand(tracked));
        hand.truth()
                .keySet()
                .forEach(keypoint ->
                        byKeypoint.computeIfAbsent(keypoint, _ -> new Tally()).addHand(tracked));
        if (!tracked) {
            return;
        }
        hand.truth().forEach((keypoint, point) -> {
            double errorMm = point.distance(hand.trackedPoint(keypoint));
            each(groups, keypoint, tally -> tally.addError(errorMm));
        });
        Comparison last = recent.peekLast();
        if (last != null && !(continuous && last.side() == hand.side() && last.frame() == hand.frame() - 1)) {
            recent.clear();
        }
        recent.add(hand);
        if (recent.size() == 3) {
            addAccelerations(recent.remove(), recent.getFirst(), hand);
        }
    }

    private void addAccelerations(Comparison before, Comparison now, Comparison after) {
        List<Tally> groups = groups(now);
        now.truth().forEach((keypoint, point) -> {
            Vec3 earlier = before.truth().get(keypoint);
            Vec3 later = after.truth().get(keypoint);
            if (earlier != null && later != null) {
                double tracked = acceleration(
                        before.trackedPoint(keypoint), now.trackedPoint(keypoint), after.trackedPoint(keypoint));
                double actual = acceleration(earlier, point, later);
                each(groups, keypoint, tally -> tally.addAcceleration(tracked, actual));
            }
        });
    }

    private static double acceleration(Vec3 before, Vec3 now, Vec3 after) {
        return before.plus(after).distance(now.times(2));
    }

    private List<Tally> groups(Comparison hand) {
        return List.of(
                overall, hand.stereo() ? stereo : monocular, byHand.computeIfAbsent(hand.side(), _ -> new Tally()));
    }

    private void each(List<Tally> groups, Keypoint keypoint, Consumer<Tally> action) {
        groups.forEach(action);
        action.accept(Objects.requireNonNull(byKeypoint.get(keypoint)));
    }

    Scores overall() {
        return overall.scores();
    }

    Scores stereo() {
        return stereo.scores();
    }

    Scores monocular() {
        return monocular.scores();
    }

    Map<Side, Scores> byHand() {
        return scores(byHand);
    }

    Map<Keypoint, Scores> byKeypoint() {
        return scores(byKeypoint);
    }

    private static <K> Map<K, Scores> scores(Map<K, Tally> tallies) {
        Map<K, Scores> scores = new LinkedHashMap<>();
        tallies.forEach((key, tally) -> scores.put(key, tally.scores()));
        return Collections.unmodifiableMap(scores);
    }
}

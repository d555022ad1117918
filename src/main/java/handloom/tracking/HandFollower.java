package handloom.tracking;

import handloom.geometry.CropCamera;
import handloom.geometry.Rig;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.KeypointEstimator.Effort;
import handloom.inference.KeypointEstimator.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Detection by tracking (MEgATrack, section 3.3): carries a hand from one frame to the next. */
final class HandFollower {
    // A view that the fit misses by more than this, in crop widths, saw something else.
    static final double OUTLIER = 0.075;

    // With this many views, the others make up for a quick estimate's slips.
    private static final int VIEWS_THAT_OUTVOTE = 3;

    // The first network takes six times as long as the second, and one view in this many gives most of its benefit.
    private static final int VIEWS_A_TURN = 4;

    // A view has 63 residuals, so a sound fit leaves it with less energy than this.
    private static final double POOR_ENERGY = 63;
    private static final double CLEARLY_BETTER = 0.6;

    private static final int LIVE_VIEWS = 2;
    private static final double WIDER = 1.35;

    private final Observer observer;
    private final TrackerSettings settings;
    private final MotionModel motion;

    HandFollower(Observer observer, TrackerSettings settings, MotionModel motion) {
        this.observer = observer;
        this.settings = settings;
        this.motion = motion;
    }

    /**
     * The hand in this frame, or null where it is lost.
     *
     * @param other where the other hand is expected, if anywhere
     */
    @Nullable
    Fix follow(int frame, List<View> views, HandHistory history, Hand last, @Nullable Hand other) {
        boolean live = settings.preset() == Preset.LIVE;
        Hand predicted = MotionModel.predict(last, history.beforeLast());
        Vec3[] expected = predicted.keypoints();
        Vec3[] rival = other == null ? null : other.keypoints();
        List<View> chosen =
                ViewChooser.choose(views, predicted, live ? LIVE_VIEWS : Rig.MAX_CAMERAS, history::preference);
        List<Request> requests = new ArrayList<>();
        for (View view : chosen) {
            CropCamera crop = crop(view, expected);
            for (Effort effort : crowded(crop, rival) ? List.of(Effort.SECOND) : efforts(chosen, view, frame)) {
                requests.add(new Request(view, crop, last.side(), settings.history() ? expected : null, effort));
            }
        }
        List<Observation> asked = live ? observer.look(requests) : observer.lookFramed(requests);
        List<Observation> usable = usable(asked, last.side(), expected, rival);
        if (usable.isEmpty() && !live) {
            // The motion may have turned: look wider, and where the hand last was.
            Vec3[] before = last.keypoints();
            asked = chosen.parallelStream()
                    .map(view -> observer.settle(
                            view,
                            last.side(),
                            observer.look(new Request(view, crop(view, before).widened(WIDER), last.side(), null)),
                            2))
                    .toList();
            usable = usable(asked, last.side(), expected, rival);
        }
        Fix fix = fit(
                predicted, usable, motion.following(last, predicted), TrackedHand.Origin.EXTRAPOLATION, asked.size());
        history.asked(chosen, fix);
        return fix;
    }

    /** With the other hand in the crop too, the first network mixes them up. The second is told which one is meant. */
    private boolean crowded(CropCamera crop, Vec3 @Nullable [] rival) {
        return rival != null
                && observer.hasSecondOpinion()
                && Vec3.mean(rival).minus(crop.position()).angle(crop.forward()) < crop.halfWidth();
    }

    /**
     * Most views go to the second network alone. They take turns at the first where refinement will even out the
     * difference. Two views cannot outvote a slip, so the one whose turn it is goes to both networks, or both views to
     * the best of a lone network.
     */
    private List<Effort> efforts(List<View> chosen, View view, int frame) {
        boolean live = settings.preset() == Preset.LIVE;
        boolean few = !live && chosen.size() < VIEWS_THAT_OUTVOTE;
        if (few && (chosen.size() == 1 || !observer.hasSecondOpinion())) {
            return List.of(Effort.FULL);
        }
        long before =
                chosen.stream().filter(other -> other.index() < view.index()).count();
        if ((before + (live ? 0 : frame)) % Math.min(chosen.size(), VIEWS_A_TURN) != 0) {
            return List.of(Effort.SECOND);
        }
        return few ? List.of(Effort.QUICK, Effort.SECOND) : List.of(Effort.QUICK);
    }

    private static CropCamera crop(View view, Vec3[] keypoints) {
        return HandCrops.around(view.camera().position(), keypoints);
    }

    private static List<Observation> usable(
            List<Observation> asked, Side side, Vec3[] expected, Vec3 @Nullable [] rival) {
        return asked.stream()
                .filter(seen -> seen.presence() >= Observer.PRESENT
                        && (rival == null || !sawRival(seen, side, expected, rival)))
                .toList();
    }

    /** Whether the network latched on to the other hand; its opinion of the side tips a close case. */
    private static boolean sawRival(Observation seen, Side side, Vec3[] expected, Vec3[] rival) {
        return seen.miss(rival) * (0.5 + seen.estimate().probability(side)) < seen.miss(expected);
    }

    /** Fits the observations, dropping the worst view while any disagrees; null when none is left. */
    @Nullable
    Fix fit(Hand start, List<Observation> observations, List<Term> temporal, TrackedHand.Origin origin, int asked) {
        List<Observation> kept = new ArrayList<>(observations);
        while (!kept.isEmpty()) {
            Hand hand = solve(start, kept, temporal);
            Vec3[] keypoints = hand.keypoints();
            Observation worst = Collections.max(kept, Comparator.comparingDouble(seen -> seen.miss(keypoints)));
            if (worst.miss(keypoints) < OUTLIER) {
                return new Fix(
                        hand,
                        origin,
                        List.copyOf(kept),
                        kept.stream().mapToDouble(Observation::presence).sum() / asked);
            }
            if (kept.stream().mapToInt(Observation::view).distinct().count() == 2) {
                // Two views cannot outvote each other: keep what is nearer to where the hand was expected.
                Vec3[] expected = start.keypoints();
                worst = Collections.max(kept, Comparator.comparingDouble(seen -> seen.miss(expected)));
            }
            kept.remove(worst);
        }
        return null;
    }

    /** A hand that starts turned over stays so, step by step; a poor fit is therefore tried afresh as well. */
    private Hand solve(Hand start, List<Observation> observations, List<Term> temporal) {
        List<Term> observed = PoseSolver.observed(observations, settings.weights());
        List<Term> terms = new ArrayList<>(observed);
        terms.addAll(temporal);
        Hand followed = PoseSolver.solve(start, terms);
        double energy = PoseSolver.energy(followed, observed);
        if (energy < POOR_ENERGY * observations.size()) {
            return followed;
        }
        Observation surest = Collections.max(
                observations,
                Comparator.comparingDouble(
                        seen -> seen.presence() * seen.estimate().probability(start.side())));
        double distance = Vec3.mean(followed.keypoints()).distance(surest.crop().position());
        Hand fresh = PoseSolver.solve(PoseSolver.fit(start.side(), start.shape(), surest.pointsAt(distance)), observed);
        return PoseSolver.energy(fresh, observed) < CLEARLY_BETTER * energy ? fresh : followed;
    }
}

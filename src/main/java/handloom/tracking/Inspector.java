package handloom.tracking;

import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.HandDetector;
import handloom.inference.KeypointEstimator;
import handloom.recording.Recording;
import handloom.tracking.Inspection.Look;
import handloom.tracking.Inspection.Stage;
import handloom.tracking.Inspection.Verdict;
import handloom.tracking.Inspection.ViewReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tracks one frame again from the stored hands around it, and keeps all that happens. The stored neighbours have been
 * refined since the frame was first tracked, so the crops differ a little, and the result by the network's noise.
 */
public final class Inspector {
    /** The stored tracks. */
    public interface Tracks {
        @Nullable
        TrackedHand hand(int frame, Side side);
    }

    private final Recording recording;
    private final HandDetector detector;
    private final KeypointEstimator estimator;
    private final TrackerSettings settings;
    private final MotionModel motion;

    public Inspector(
            Recording recording, HandDetector detector, KeypointEstimator estimator, TrackerSettings settings) {
        this.recording = recording;
        this.detector = detector;
        this.estimator = estimator;
        this.settings = settings.detector() == TrackerSettings.DetectorPolicy.OFF
                ? settings
                : settings.with(TrackerSettings.DetectorPolicy.ALL_VIEWS);
        this.motion =
                new MotionModel(recording.framesPerSecond(), settings.weights().temporal());
    }

    public Inspection inspect(int frame, Side side, Guidance guidance, HandCalibration calibration, Tracks tracks) {
        Tap tap = new Tap(detector, estimator);
        List<View> rigViews = tap.timed(Stage.DECODE, () -> recording.views(frame));
        IntFunction<@Nullable TrackedHand> stored =
                at -> at >= 0 && at < recording.frameCount() && (at == frame || recording.continuous())
                        ? tracks.hand(at, side)
                        : null;
        TrackedHand own = stored.apply(frame);
        boolean follows = own == null || own.origin() == TrackedHand.Origin.EXTRAPOLATION;
        int ago = framesSinceSeen(frame, stored);
        TrackedHand last = follows ? stored.apply(frame - ago) : null;
        TrackedHand beforeLast = last == null || Math.abs(ago) > 1 ? null : stored.apply(frame - 2 * ago);
        Hand predicted =
                last == null ? null : MotionModel.predict(last.hand(), beforeLast == null ? null : beforeLast.hand());
        TrackedHand otherHand = tracks.hand(frame, side.other());
        Hand other = otherHand == null ? null : otherHand.hand();

        FrameTracker tracker = new FrameTracker(tap, tap, settings, recording.framesPerSecond(), calibration);
        tracker.resume(side, beforeLast);
        tracker.resume(side, last);
        Fix fix = tracker.step(
                        frame,
                        rigViews,
                        Map.of(side, asChosen(guidance, own, last)),
                        other,
                        settings.detector() != TrackerSettings.DetectorPolicy.OFF)
                .get(side);

        List<Map<Term.Kind, Double>> energies = new ArrayList<>();
        if (fix != null) {
            List<Term> terms = PoseSolver.observed(fix.observations(), settings.weights());
            if (last != null && predicted != null) {
                terms.addAll(motion.following(last.hand(), predicted));
            }
            Hand start = Objects.requireNonNullElse(predicted, fix.hand());
            tap.timed(Stage.SOLVE, () -> PoseSolver.descent(start, terms, PoseSolver.ITERATIONS))
                    .forEach(hand -> energies.add(energy(hand, terms)));
        }
        List<View> allowed = guidance.shown(tracker.inMillimetres(rigViews));
        List<ViewReport> reports = new ArrayList<>();
        for (View rigView : rigViews) {
            View view = rigView.scaled(tracker.calibration().mmPerUnit());
            List<Look> looks = tap.looks(view.index());
            Look used = fix == null
                    ? null
                    : looks.stream()
                            .filter(look -> fix.observations().stream()
                                    .anyMatch(seen -> seen.estimate()
                                            .equals(look.observation().estimate())))
                            .findFirst()
                            .orElse(null);
            boolean excluded = guidance.absent() || allowed.stream().noneMatch(one -> one.index() == view.index());
            Verdict verdict = used != null
                    ? Verdict.USED
                    : excluded ? Verdict.EXCLUDED : whyNot(view, looks, fix == null ? predicted : fix.hand(), other);
            reports.add(new ViewReport(view.index(), view.camera(), verdict, looks, used));
        }
        return new Inspection(
                own,
                predicted,
                fix == null ? null : refined(fix, frame, stored).result(),
                reports,
                energies,
                tap.milliseconds());
    }

    /**
     * For each camera, the mean distance in pixels between a hand and what the estimator sees there, given no hint; NaN
     * where it sees no hand. Views that the tracker left out are measured too, which shows up a wrong calibration.
     */
    public double[] reprojectionErrorsPx(int frame, Hand hand, HandCalibration calibration) {
        double[] errors = new double[recording.rig().size()];
        Arrays.fill(errors, Double.NaN);
        Vec3[] keypoints = hand.keypoints();
        Observer observer = new Observer(estimator);
        for (View rigView : recording.views(frame)) {
            View view = rigView.scaled(calibration.mmPerUnit());
            if (ViewChooser.keypointsInView(view.camera(), keypoints) >= ViewChooser.LEAST_KEYPOINTS) {
                Observation seen = observer.look(new KeypointEstimator.Request(
                        view, HandCrops.around(view.camera().position(), keypoints), hand.side(), null));
                if (seen.presence() >= Observer.PRESENT) {
                    errors[view.index()] = Inspection.meanResidualPx(view.camera(), seen, hand);
                }
            }
        }
        return errors;
    }

    /** Across a short loss the tracker looks where the hand last was. With no hand before, it came from the next frame. */
    private static int framesSinceSeen(int frame, IntFunction<@Nullable TrackedHand> stored) {
        return IntStream.rangeClosed(1, HandHistory.GRACE_FRAMES + 1)
                .filter(ago -> stored.apply(frame - ago) != null)
                .findFirst()
                .orElse(-1);
    }

    /**
     * The live preset's choice of views depends on which failed in the frames before, and that is not stored. So it is
     * held to the views that the stored hand used and, where that is only one, another from the frame before.
     */
    private Guidance asChosen(Guidance guidance, @Nullable TrackedHand own, @Nullable TrackedHand last) {
        if (settings.preset() != Preset.LIVE || own == null || last == null) {
            return guidance;
        }
        int spare = Integer.bitCount(own.views()) == 1 ? Integer.lowestOneBit(last.views() & ~own.views()) : 0;
        return new Guidance(guidance.boxes(), guidance.hiddenViews() | ~(own.views() | spare), guidance.absent());
    }

    private Fix refined(Fix fix, int frame, IntFunction<@Nullable TrackedHand> stored) {
        if (settings.preset() == Preset.LIVE) {
            return fix;
        }
        @Nullable Fix[] around = new Fix[5];
        for (int i = 0; i < around.length; i++) {
            TrackedHand neighbour = stored.apply(frame + i - 2);
            around[i] = i == 2 ? fix : neighbour == null ? null : Fix.stored(neighbour);
        }
        new SequenceRefiner(motion, settings.weights()).refine(around, 2, 3);
        return Objects.requireNonNull(around[2]);
    }

    private static Verdict whyNot(View view, List<Look> looks, @Nullable Hand hand, @Nullable Hand other) {
        if (looks.isEmpty()) {
            if (hand == null) {
                return Verdict.NOT_ASKED;
            }
            return ViewChooser.keypointsInView(view.camera(), hand.keypoints()) < ViewChooser.LEAST_KEYPOINTS
                    ? Verdict.OUT_OF_VIEW
                    : Verdict.OVER_BUDGET;
        }
        Observation best = Collections.max(
                looks.stream().map(Look::observation).toList(), Comparator.comparingDouble(Observation::presence));
        if (best.presence() < Observer.PRESENT) {
            return Verdict.NO_HAND;
        }
        return other != null && (hand == null || best.miss(other.keypoints()) < best.miss(hand.keypoints()))
                ? Verdict.OTHER_HAND
                : Verdict.DISAGREES;
    }

    private static Map<Term.Kind, Double> energy(Hand hand, List<Term> terms) {
        Map<Term.Kind, Double> parts = new EnumMap<>(Term.Kind.class);
        terms.forEach(term -> parts.merge(term.kind, PoseSolver.energy(hand, List.of(term)), Double::sum));
        return parts;
    }
}

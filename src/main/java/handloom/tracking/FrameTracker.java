package handloom.tracking;

import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandDetector;
import handloom.inference.HandDetector.Detection;
import handloom.inference.KeypointEstimator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The causal tracker: both hands, one set of views after another. One thread at a time may use it. */
public final class FrameTracker {
    // A track whose side is believed less than this is dropped, so that it can start again as the other hand.
    private static final double WRONG_SIDE = 0.2;

    // Two tracks are evidence for each other, so this mean belief is enough to call them exchanged.
    private static final double EXCHANGED = 0.42;

    // Between the middles of two hands.
    private static final double TOUCHING_MM = 70;

    // While the units are unknown, a hand that only one view has is sought in the others this often, in frames.
    private static final int JOIN_INTERVAL = 15;

    private final HandDetector detector;
    private final TrackerSettings settings;
    private final HandFollower follower;
    private final HandFinder finder;
    private final HandStarter starter;
    private final Admission admission;
    private final DetectorSchedule schedule;
    private final ShapeCalibrator calibrator;
    private final Map<Side, HandHistory> histories = new EnumMap<>(Side.class);
    private final Map<Side, Fix> fixes = new EnumMap<>(Side.class);
    private HandCalibration calibration;
    private List<View> views = List.of();
    private int frame;
    private Executor shapeFitter = Runnable::run;

    public FrameTracker(
            HandDetector detector,
            KeypointEstimator estimator,
            TrackerSettings settings,
            double framesPerSecond,
            HandCalibration calibration) {
        Observer observer = new Observer(estimator);
        this.detector = detector;
        this.settings = settings;
        this.follower = new HandFollower(
                observer,
                settings,
                new MotionModel(framesPerSecond, settings.weights().temporal()));
        this.finder = new HandFinder(observer);
        this.starter = new HandStarter(observer, follower, settings);
        this.admission = new Admission(finder, starter);
        this.schedule = new DetectorSchedule(detector, settings);
        this.calibrator = new ShapeCalibrator(settings);
        this.calibration = calibration;
    }

    /** Tracking then goes on with the rough size while the hand's shape is fitted, which takes several frames' time. */
    public void fitShapeOn(Executor background) {
        shapeFitter = background;
    }

    /** What is known so far of the hand's size and the rig's units. */
    public HandCalibration calibration() {
        return calibration;
    }

    /**
     * Tracks both hands into the next frame.
     *
     * @param rigViews with cameras in the calibration's own units
     */
    public Map<Side, TrackedHand> track(List<View> rigViews, Map<Side, Guidance> guidance) {
        Map<Side, Guidance> both = new EnumMap<>(Side.class);
        for (Side side : Side.values()) {
            both.put(side, guidance.getOrDefault(side, Guidance.NONE));
        }
        Map<Side, TrackedHand> hands = new EnumMap<>(Side.class);
        step(frame + 1, rigViews, both, null, settings.detector() != TrackerSettings.DetectorPolicy.OFF)
                .forEach((side, fix) -> hands.put(side, fix.result()));
        return hands;
    }

    /**
     * Tracks the hands that have guidance.
     *
     * @param bystander the hand that is not tracked here, to keep clear of
     */
    Map<Side, Fix> step(
            int number, List<View> rigViews, Map<Side, Guidance> guidance, @Nullable Hand bystander, boolean detect) {
        frame = number;
        fixes.clear();
        if (calibration.equals(HandCalibration.NONE) && !rigViews.isEmpty()) {
            views = List.of();
            adopt(HandCalibration.guessed(rigViews.stream().map(View::camera).toList()));
        }
        views = inMillimetres(rigViews);
        List<Side> carried = new ArrayList<>();
        guidance.forEach((side, said) -> {
            if (said.absent()) {
                history(side).forget();
            } else if (!startFromBoxes(side, said) && history(side).last() != null) {
                carried.add(side);
            }
        });
        carried.parallelStream()
                .flatMap(side -> Stream.ofNullable(follow(side, guidance, bystander)))
                .toList()
                .forEach(fix -> fixes.put(fix.hand().side(), fix));
        if (carried.size() == 2) {
            untangle();
        }
        if (!fixes.keySet().containsAll(carried)) {
            schedule.hurry();
        }
        carried.forEach(side -> seekStereo(side, guidance.getOrDefault(side, Guidance.NONE)));
        dropDouble(bystander);
        if (detect) {
            detect(guidance, bystander);
        }
        guidance.keySet().forEach(side -> history(side).record(fixes.get(side)));
        if (calibration.stage() == HandCalibration.Stage.ROUGH) {
            fixes.values().forEach(calibrator::add);
            adopt(calibrator.once(calibration, shapeFitter));
        }
        return new EnumMap<>(fixes);
    }

    /** Fits the hand's shape to the stereo frames so far. */
    void calibrateShape() {
        adopt(calibrator.improve(calibration));
    }

    /** Makes a stored hand, or the lack of one, the latest in a side's history. */
    void resume(Side side, @Nullable TrackedHand stored) {
        history(side)
                .record(
                        stored == null
                                ? null
                                : Fix.stored(stored).with(stored.hand().with(calibration.shape())));
    }

    /** Whether a hand is tracked, or was a moment ago. */
    boolean following() {
        return histories.values().stream().anyMatch(history -> history.last() != null);
    }

    /** Drops all history, as between unrelated pictures. */
    void forget() {
        histories.clear();
    }

    HandFollower follower() {
        return follower;
    }

    /** The views that the settings allow, with cameras in millimetres. */
    List<View> inMillimetres(List<View> rigViews) {
        return rigViews.stream()
                .filter(view -> !settings.ignoredCameras().contains(view.index()))
                .map(view -> view.scaled(calibration.mmPerUnit()))
                .toList();
    }

    private HandHistory history(Side side) {
        return histories.computeIfAbsent(side, _ -> new HandHistory());
    }

    /** Hands that have touched may part with each other's tracks. Such tracks are dropped, to be found again. */
    private void untangle() {
        HandHistory left = history(Side.LEFT);
        HandHistory right = history(Side.RIGHT);
        double apart = Vec3.mean(Objects.requireNonNull(left.last()).keypoints())
                .distance(Vec3.mean(Objects.requireNonNull(right.last()).keypoints()));
        if (apart < TOUCHING_MM) {
            left.mingle();
            right.mingle();
        } else if (left.sideBelief() + right.sideBelief() < 2 * EXCHANGED) {
            fixes.clear();
            histories.values().forEach(HandHistory::forget);
        }
    }

    private boolean startFromBoxes(Side side, Guidance said) {
        List<Observation> seen = said.shown(views).stream()
                .flatMap(view -> Stream.ofNullable(said.boxes().get(view.index()))
                        .flatMap(box -> Stream.ofNullable(finder.inBox(view, box, side))))
                .toList();
        return !seen.isEmpty()
                && accept(starter.start(said.shown(views), side, seen, TrackedHand.Origin.EDIT, calibration));
    }

    private @Nullable Fix follow(Side side, Map<Side, Guidance> guidance, @Nullable Hand bystander) {
        HandHistory history = history(side);
        Hand other = guidance.containsKey(side.other()) ? history(side.other()).expected() : bystander;
        List<View> shown = guidance.getOrDefault(side, Guidance.NONE).shown(views);
        return history.sideBelief() < WRONG_SIDE
                ? null
                : follower.follow(frame, shown, history, Objects.requireNonNull(history.last()), other);
    }

    /** Until two views have agreed on a hand, the rig's units may be wrong, and the other views look in the wrong place. */
    private void seekStereo(Side side, Guidance said) {
        Fix fix = fixes.get(side);
        if (fix != null
                && calibration.stage() == HandCalibration.Stage.ASSUMED
                && views.size() > 1
                && (fix.stereo() || frame % JOIN_INTERVAL == 0)) {
            HandStarter.Start joined =
                    starter.start(said.shown(views), side, fix.onePerView(), fix.origin(), calibration);
            if (joined != null && !joined.calibration().equals(calibration)) {
                history(side).forget();
                accept(joined);
            }
        }
    }

    /** Where both tracks have landed on one hand, drops the one that is less likely to be right. */
    private void dropDouble(@Nullable Hand bystander) {
        Comparator<Fix> byBelief = Comparator.comparingDouble(fix -> fix.origin() == TrackedHand.Origin.EDIT
                ? 3
                : history(fix.hand().side()).sideBelief()
                        + fix.probability(fix.hand().side()));
        for (Fix fix : fixes.values().stream().sorted(byBelief).toList()) {
            Side side = fix.hand().side();
            Fix otherFix = fixes.get(side.other());
            Hand other = otherFix == null ? bystander : otherFix.hand();
            if (other != null && fix.origin() != TrackedHand.Origin.EDIT && fix.sameHandAs(other)) {
                fixes.remove(side);
                history(side).forget();
            }
        }
    }

    private void detect(Map<Side, Guidance> guidance, @Nullable Hand bystander) {
        Predicate<Side> missing =
                side -> guidance.containsKey(side) && !guidance.get(side).absent() && !fixes.containsKey(side);
        if (Arrays.stream(Side.values()).noneMatch(missing)) {
            return;
        }
        List<DetectorSchedule.Search> searches = schedule.next(views, !fixes.isEmpty());
        List<List<Detection>> finds = searches.parallelStream()
                .map(search -> detector.detect(search.view(), search.region()))
                .toList();
        for (int i = 0; i < searches.size(); i++) {
            int index = searches.get(i).view().index();
            for (Detection find : finds.get(i)) {
                Optional<Side> wanted = Stream.concat(Stream.ofNullable(find.side()), Arrays.stream(Side.values()))
                        .filter(missing)
                        .findFirst();
                if (wanted.isEmpty()) {
                    return;
                }
                HandStarter.Start start = admission.admit(
                        views,
                        index,
                        find,
                        wanted.get(),
                        side -> missing.test(side) || misplaced(side, guidance) ? guidance.get(side) : null,
                        Stream.concat(fixes.values().stream().map(Fix::hand), Stream.ofNullable(bystander))
                                .toList(),
                        calibration);
                if (start != null && fixes.containsKey(start.fix().hand().side())) {
                    // The hand that this track leaves is the other one.
                    schedule.hurry();
                }
                accept(start);
            }
        }
    }

    /** Whether a track looks more like the other hand, so that a clear find of its own side is better. */
    private boolean misplaced(Side side, Map<Side, Guidance> guidance) {
        Fix fix = fixes.get(side);
        return guidance.containsKey(side)
                && fix != null
                && fix.origin() == TrackedHand.Origin.EXTRAPOLATION
                && history(side).sideBelief() < 0.5;
    }

    private boolean accept(HandStarter.@Nullable Start start) {
        if (start == null) {
            return false;
        }
        adopt(start.calibration());
        fixes.put(start.fix().hand().side(), start.fix());
        return true;
    }

    private void adopt(HandCalibration better) {
        if (better.equals(calibration)) {
            return;
        }
        HandCalibration before = calibration;
        UnaryOperator<Fix> convert = fix -> fix.recalibrated(before, better, settings.weights());
        calibration = better;
        views = views.stream()
                .map(view -> view.scaled(better.mmPerUnit() / before.mmPerUnit()))
                .toList();
        fixes.replaceAll((_, fix) -> convert.apply(fix));
        histories.values().forEach(history -> history.update(convert));
    }
}

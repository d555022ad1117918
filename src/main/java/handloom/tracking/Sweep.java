package handloom.tracking;

import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandDetector;
import handloom.inference.KeypointEstimator;
import handloom.recording.Loan;
import handloom.recording.Recording;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One pass as it runs. Under the accurate preset, frames wait in a window before they are committed: there a hand that
 * was found late is tracked back, a better calibration reaches earlier frames, and the sequence is refined.
 */
final class Sweep {
    private static final int WINDOW = 320;
    private static final int BATCH = 160;

    // Frames past a batch that take part in its refinement, and frames before it that hold it.
    private static final int LOOK_AHEAD = 10;
    private static final int HELD = 2;

    private record Waiting(int frame, Map<Side, Fix> fixes) {}

    private final Recording recording;
    private final TrackerSettings settings;
    private final Pass pass;
    private final TrackContext context;
    private final FrameTracker tracker;
    private final SequenceRefiner refiner;
    private final PairingAudit audit;
    private final boolean refining;

    // The last committed frames, then those that wait.
    private final List<Waiting> window = new ArrayList<>();
    private HandCalibration calibration;

    Sweep(
            Recording recording,
            HandDetector detector,
            KeypointEstimator estimator,
            TrackerSettings wanted,
            Pass pass,
            TrackContext context) {
        // Taking the views in turn needs a frame for each.
        boolean searchAll = (!recording.continuous()
                        || recording.frameCount() < recording.rig().size())
                && wanted.detector() != TrackerSettings.DetectorPolicy.OFF;
        this.recording = recording;
        this.settings = searchAll ? wanted.with(TrackerSettings.DetectorPolicy.ALL_VIEWS) : wanted;
        this.pass = pass;
        this.context = context;
        this.calibration = context.calibration();
        this.tracker = new FrameTracker(detector, estimator, settings, recording.framesPerSecond(), calibration);
        this.refiner = new SequenceRefiner(
                new MotionModel(recording.framesPerSecond(), settings.weights().temporal()), settings.weights());
        this.audit = new PairingAudit(detector, new HandFinder(new Observer(estimator)), context::notice);
        this.refining = settings.preset() == Preset.ACCURATE && recording.continuous();
    }

    void run() {
        resume();
        try {
            for (int frame = pass.from();
                    frame != pass.to() + pass.step() && !context.cancelled();
                    frame += pass.step()) {
                try (Loan loan = recording.borrow(frame)) {
                    track(frame, loan.views());
                }
                if (!pass.detect() && !tracker.following()) {
                    break;
                }
            }
        } finally {
            // What was tracked before a frame turned out to be unreadable is kept.
            if (!context.abandoned()) {
                finish();
            }
        }
    }

    private void finish() {
        if (refining) {
            tracker.calibrateShape();
            recalibrate();
        }
        commit(window.size() - HELD);
    }

    private void resume() {
        for (int back = HELD; back > 0; back--) {
            int frame = pass.from() - back * pass.step();
            Map<Side, Fix> fixes = new EnumMap<>(Side.class);
            for (Side side : pass.sides()) {
                TrackedHand stored = frame >= 0 && frame < recording.frameCount() ? context.hand(frame, side) : null;
                tracker.resume(side, stored);
                if (stored != null) {
                    fixes.put(side, Fix.stored(stored));
                }
            }
            window.add(new Waiting(frame, fixes));
        }
    }

    private void track(int frame, List<View> views) {
        if (!recording.continuous()) {
            tracker.forget();
        }
        Map<Side, Guidance> guidance = new EnumMap<>(Side.class);
        pass.sides().forEach(side -> guidance.put(side, context.guidance(frame, side)));
        Map<Side, Fix> fixes = tracker.step(
                frame,
                views,
                guidance,
                bystander(frame),
                pass.detect() && settings.detector() != TrackerSettings.DetectorPolicy.OFF);
        recalibrate();
        window.add(new Waiting(frame, fixes));
        pass.sides().forEach(side -> context.preview(frame, side, result(fixes.get(side))));
        if (settings.preset() == Preset.ACCURATE) {
            audit.check(tracker.inMillimetres(views), fixes.values());
        }
        if (!refining) {
            commit(1);
            return;
        }
        fixes.values().stream()
                .filter(fix -> fix.origin() == TrackedHand.Origin.DETECTOR)
                .forEach(this::trackBack);
        if (window.size() >= WINDOW) {
            commit(BATCH);
        }
    }

    private @Nullable Hand bystander(int frame) {
        TrackedHand other = pass.sides().size() == 1
                ? context.hand(frame, pass.sides().iterator().next().other())
                : null;
        return other == null ? null : other.hand();
    }

    /** Fills the waiting frames before a find, for as long as the hand was there. */
    private void trackBack(Fix found) {
        Side side = found.hand().side();
        HandHistory history = new HandHistory();
        history.record(found);
        for (int i = window.size() - 2; i >= HELD && !context.cancelled(); i--) {
            Waiting waiting = window.get(i);
            Guidance said = context.guidance(waiting.frame(), side);
            Hand last = history.last();
            if (last == null || said.absent() || waiting.fixes().containsKey(side)) {
                return;
            }
            Fix otherFix = waiting.fixes().get(side.other());
            Hand other = otherFix == null ? bystander(waiting.frame()) : otherFix.hand();
            Fix fix;
            try (Loan loan = recording.borrow(waiting.frame())) {
                List<View> shown = said.shown(tracker.inMillimetres(loan.views()));
                fix = tracker.follower().follow(waiting.frame(), shown, history, last, other);
            }
            if (fix != null && other != null && fix.sameHandAs(other)) {
                return;
            }
            history.record(fix);
            if (fix != null) {
                waiting.fixes().put(side, fix);
                context.preview(waiting.frame(), side, fix.result());
            }
        }
    }

    /** Passes on a new calibration, and solves the waiting frames again under it. */
    private void recalibrate() {
        HandCalibration before = calibration;
        calibration = tracker.calibration();
        if (!calibration.equals(before)) {
            context.calibrated(calibration);
            window.subList(HELD, window.size()).parallelStream()
                    .forEach(waiting -> waiting.fixes()
                            .replaceAll((_, fix) -> fix.recalibrated(before, calibration, settings.weights())));
        }
    }

    private void commit(int count) {
        if (refining) {
            List.copyOf(pass.sides()).parallelStream()
                    .map(side -> refined(side, Math.min(window.size(), HELD + count + LOOK_AHEAD)))
                    .toList()
                    .forEach(fixes -> {
                        for (int i = HELD; i < fixes.length; i++) {
                            Fix fix = fixes[i];
                            if (fix != null) {
                                window.get(i).fixes().put(fix.hand().side(), fix);
                            }
                        }
                    });
        }
        for (Waiting waiting : window.subList(HELD, HELD + count)) {
            pass.sides()
                    .forEach(side -> context.commit(
                            waiting.frame(), side, result(waiting.fixes().get(side))));
        }
        window.subList(0, count).clear();
    }

    private @Nullable Fix[] refined(Side side, int length) {
        @Nullable Fix[] fixes = new Fix[length];
        for (int i = 0; i < length; i++) {
            fixes[i] = window.get(i).fixes().get(side);
        }
        refiner.refine(fixes, HELD, length);
        return fixes;
    }

    private static @Nullable TrackedHand result(@Nullable Fix fix) {
        return fix == null ? null : fix.result();
    }
}

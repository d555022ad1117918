package handloom.session;

import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The tracks that one choice of settings gives.
 *
 * @param imported true for hands that another system measured; the tracker leaves those alone, so they have no backlog
 */
record Run(
        String name, boolean imported, TrackerSettings settings, HandCalibration calibration, Lane left, Lane right) {
    Run {
        if (imported) {
            left = new Lane(left.tracked(), left.pinned(), Map.of());
            right = new Lane(right.tracked(), right.pinned(), Map.of());
        }
    }

    static Run empty(String name, boolean imported, TrackerSettings settings, int frameCount) {
        return new Run(name, imported, settings, HandCalibration.NONE, Lane.empty(frameCount), Lane.empty(frameCount));
    }

    /** A run in which the detector has yet to look at every frame. */
    static Run unseen(String name, TrackerSettings settings, int frameCount) {
        Lane lane = Lane.empty(frameCount).plus(Work.DETECT, FrameSet.of(new Span(0, frameCount - 1)));
        return new Run(name, false, settings, HandCalibration.NONE, lane, lane);
    }

    /** A run of given hands, in a rig whose units are millimetres. */
    static Run imported(String name, BiFunction<Integer, Side, @Nullable Hand> hands, int frameCount) {
        Run run = empty(name, true, TrackerSettings.DEFAULT, frameCount);
        Map<HandShape, StoredHand.Sizing> sizings = new HashMap<>();
        HandShape shape = HandShape.GENERIC;
        for (Side side : Side.values()) {
            FrameMap<StoredHand>.Editor stored = run.lane(side).tracked().edit();
            for (int frame = 0; frame < frameCount; frame++) {
                Hand hand = hands.apply(frame, side);
                if (hand != null) {
                    shape = hand.shape();
                    TrackedHand given = new TrackedHand(hand, TrackedHand.Origin.EDIT, 0, 1, 0);
                    stored.set(
                            frame,
                            StoredHand.of(given, sizings.computeIfAbsent(shape, key -> new StoredHand.Sizing(key, 1))));
                }
            }
            run = run.with(side, run.lane(side).withTracked(stored.done()));
        }
        return run.with(new HandCalibration(shape, 1, HandCalibration.Stage.FITTED));
    }

    Lane lane(Side side) {
        return side == Side.LEFT ? left : right;
    }

    Run with(Side side, Lane lane) {
        return new Run(
                name,
                imported,
                settings,
                calibration,
                side == Side.LEFT ? lane : left,
                side == Side.LEFT ? right : lane);
    }

    Run with(HandCalibration newCalibration) {
        return new Run(name, imported, settings, newCalibration, left, right);
    }

    Run with(TrackerSettings newSettings) {
        return new Run(name, imported, newSettings, calibration, left, right);
    }

    boolean detects() {
        return settings.detector() != TrackerSettings.DetectorPolicy.OFF;
    }

    /** The frames of one hand that the tracker has yet to do under these settings. */
    FrameSet pending(Side side) {
        return Arrays.stream(Work.values())
                .filter(work -> work != Work.DETECT || detects())
                .map(lane(side)::waiting)
                .reduce(FrameSet.EMPTY, FrameSet::plus);
    }
}

package handloom.session;

import handloom.hand.Side;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackerSettings;
import java.util.Arrays;

/** The tracks that one choice of settings gives. */
record Run(String name, TrackerSettings settings, HandCalibration calibration, Lane left, Lane right) {
    static Run empty(String name, TrackerSettings settings, int frameCount) {
        return new Run(name, settings, HandCalibration.NONE, Lane.empty(frameCount), Lane.empty(frameCount));
    }

    Lane lane(Side side) {
        return side == Side.LEFT ? left : right;
    }

    Run with(Side side, Lane lane) {
        return new Run(name, settings, calibration, side == Side.LEFT ? lane : left, side == Side.LEFT ? right : lane);
    }

    Run with(HandCalibration newCalibration) {
        return new Run(name, settings, newCalibration, left, right);
    }

    Run with(TrackerSettings newSettings) {
        return new Run(name, newSettings, calibration, left, right);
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

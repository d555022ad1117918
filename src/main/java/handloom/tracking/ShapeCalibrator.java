package handloom.tracking;

import handloom.hand.HandShape;
import java.util.ArrayList;
import java.util.List;

/** Gathers stereo frames of either hand, until there are enough to fit the user's hand to. */
final class ShapeCalibrator {
    // The paper's figure.
    private static final int FULL = 100;

    // With fewer than this, the fit is used but not final.
    private static final int ENOUGH = 30;

    private final TrackerSettings settings;
    private final List<Fix> frames = new ArrayList<>();

    ShapeCalibrator(TrackerSettings settings) {
        this.settings = settings;
    }

    void add(Fix fix) {
        if (settings.calibrateHand() && fix.stereo()) {
            frames.add(fix);
        }
    }

    boolean full() {
        return frames.size() >= FULL;
    }

    /** The calibration with a shape fitted to the frames so far; the same one where there are none. */
    HandCalibration improve(HandCalibration rough) {
        if (frames.isEmpty() || rough.stage() != HandCalibration.Stage.ROUGH) {
            return rough;
        }
        HandShape shape = ShapeSolver.solve(frames, rough.shape(), settings.weights());
        // Many frames judge the units better than the first one did.
        double mmPerUnit = Stereo.mmPerUnit(shape.scale(), rough.mmPerUnit());
        return new HandCalibration(
                shape.withScale(shape.scale() * mmPerUnit / rough.mmPerUnit()),
                mmPerUnit,
                frames.size() >= ENOUGH ? HandCalibration.Stage.FITTED : HandCalibration.Stage.ROUGH);
    }
}

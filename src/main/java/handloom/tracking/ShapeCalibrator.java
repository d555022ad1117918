package handloom.tracking;

import handloom.hand.HandShape;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Gathers stereo frames of either hand, until there are enough to fit the user's hand to. */
final class ShapeCalibrator {
    // The paper's figure.
    private static final int FULL = 100;

    // With fewer than this, the fit is used but not final.
    private static final int ENOUGH = 30;

    private final TrackerSettings settings;
    private final List<Fix> frames = new ArrayList<>();
    private @Nullable CompletableFuture<HandCalibration> fit;

    ShapeCalibrator(TrackerSettings settings) {
        this.settings = settings;
    }

    void add(Fix fix) {
        if (settings.calibrateHand() && fix.stereo() && fit == null) {
            frames.add(fix);
        }
    }

    /** Starts the fit when there are enough frames. Gives its result when that is ready, and until then the rough one. */
    HandCalibration once(HandCalibration rough, Executor fitter) {
        if (fit == null && frames.size() >= FULL) {
            fit = CompletableFuture.supplyAsync(() -> improve(rough), fitter);
        }
        return fit == null ? rough : fit.getNow(rough);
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

package handloom.tracking;

import handloom.geometry.Camera;
import handloom.hand.HandShape;
import java.util.List;
import java.util.Optional;

/**
 * What the tracker has learnt of the user's hand and the rig's units. Hands are always in millimetres: they are seen
 * through {@code rig.scaled(mmPerUnit)}.
 */
public record HandCalibration(HandShape shape, double mmPerUnit, Stage stage) {
    public static final HandCalibration NONE = new HandCalibration(HandShape.GENERIC, 1, Stage.ASSUMED);

    /** How much is known. */
    public enum Stage {
        /** Two views have not yet agreed on a hand. */
        ASSUMED,
        /** The units are settled; the hand's size is from a single frame. */
        ROUGH,
        /** Size and bone lengths are fitted to many frames, and stay. */
        FITTED
    }

    /** The likeliest units of some cameras, before any hand is seen. */
    public static HandCalibration guessed(List<Camera> cameras) {
        return new HandCalibration(HandShape.GENERIC, Stereo.guessMmPerUnit(cameras), Stage.ASSUMED);
    }

    /** What to tell the user about the units, if anything. */
    public Optional<String> notice() {
        if (mmPerUnit == 1) {
            return Optional.empty();
        }
        if (mmPerUnit == 10 || mmPerUnit == 1000) {
            return Optional.of("The calibration is in " + (mmPerUnit == 10 ? "centimetres" : "metres")
                    + "; results are in millimetres.");
        }
        return Optional.of("The calibration is in unknown units, so sizes are estimated from an average hand.");
    }
}

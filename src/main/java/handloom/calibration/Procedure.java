package handloom.calibration;

import handloom.BadInputException;
import handloom.formats.Recordings;
import handloom.geometry.Camera;
import handloom.inference.ModelPack;
import handloom.recording.RecordingSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way to calibrate a rig: what to look for, and how to solve from what was seen. */
public sealed interface Procedure {
    /** Opens a recording with as much of a calibration as this procedure starts from. */
    Supply open(RecordingSource source);

    Survey survey(Supply supply);

    RigSolution solve(Survey survey);

    /**
     * Lenses and poses, from nothing.
     *
     * @param fitDelays false to take the pictures' timestamps as true
     */
    record WithBoard(Board board, LensModel lens, boolean fitDelays) implements Procedure {
        @Override
        public Supply open(RecordingSource source) {
            return new RecordedSupply(Recordings.openUncalibrated(source));
        }

        @Override
        public Survey survey(Supply supply) {
            return new Survey(supply.cameras(), new BoardSpotter(board));
        }

        @Override
        public RigSolution solve(Survey survey) {
            return BoardCalibrator.solve(survey.cameras(), survey.moments(), board, lens, fitDelays);
        }
    }

    /**
     * Poses, given the lenses.
     *
     * @param handMm the hand's length, which sets the scale; null to keep the scale and frame of the earlier poses
     */
    record WithHand(ModelPack pack, @Nullable Double handMm) implements Procedure {
        public WithHand {
            if (handMm != null && !(handMm >= 50 && handMm <= 300)) {
                throw new BadInputException("a hand is 50 to 300 millimetres long, not " + handMm);
            }
        }

        @Override
        public Supply open(RecordingSource source) {
            return new RecordedSupply(Lenses.open(source));
        }

        @Override
        public Survey survey(Supply supply) {
            List<Camera> cameras = supply.cameras();
            if (cameras.size() < 2) {
                throw new BadInputException("a hand places cameras against each other, so it needs two or more");
            }
            if (handMm == null
                    && cameras.stream()
                            .allMatch(camera -> camera.position()
                                            .distance(cameras.getFirst().position())
                                    == 0)) {
                throw new BadInputException("the calibration has no camera poses to refine");
            }
            return new Survey(cameras, new HandSpotter(cameras, pack, supply.framesPerSecond()));
        }

        @Override
        public RigSolution solve(Survey survey) {
            return handMm == null
                    ? HandCalibrator.refine(survey.cameras(), survey.moments())
                    : HandCalibrator.recover(survey.cameras(), survey.moments(), handMm);
        }
    }
}

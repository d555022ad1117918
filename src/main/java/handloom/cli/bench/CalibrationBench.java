package handloom.cli.bench;

import handloom.BadInputException;
import handloom.calibration.HandCalibrator;
import handloom.calibration.Procedure;
import handloom.calibration.Supply;
import handloom.calibration.Survey;
import handloom.inference.ModelPack;
import handloom.recording.RecordingSource;
import handloom.session.Snapshot;

/** Times placing a recording's cameras from its hands, as {@code calibrate --hand} does. */
final class CalibrationBench {
    private CalibrationBench() {}

    static void run(RecordingSource source, Snapshot tracks, Timings timings) {
        timings.heading("Calibrating from the hands");
        try (ModelPack pack = ModelPack.load(tracks.settings().models())) {
            Procedure procedure = new Procedure.WithHand(pack, HandCalibrator.AVERAGE_HAND_MM);
            try (Supply supply = procedure.open(source)) {
                Survey survey = procedure.survey(supply);
                timings.time("gather views", () -> supply.feed(survey, (_, _, _) -> {}, () -> false));
                timings.time("solve", () -> procedure.solve(survey));
            }
        } catch (BadInputException e) {
            timings.skip(String.valueOf(e.getMessage()));
        }
    }
}

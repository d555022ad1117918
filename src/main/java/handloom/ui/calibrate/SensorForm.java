package handloom.ui.calibrate;

import handloom.Closing;
import handloom.calibration.Fingertips;
import handloom.calibration.Lenses;
import handloom.calibration.Registration;
import handloom.calibration.SensorTrack;
import handloom.formats.Keypoints2d;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.ui.common.Fields;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What the user says before labelling from another sensor. */
final class SensorForm {
    /** @param clicks those of an earlier try for the same session */
    record Task(
            RecordingSource source,
            Recording recording,
            SensorTrack sensor,
            Path session,
            List<Keypoints2d.Point> clicks) {}

    final StringProperty recording = new SimpleStringProperty("");
    final StringProperty lenses = new SimpleStringProperty("");
    final StringProperty table = new SimpleStringProperty("");
    final StringProperty rate = new SimpleStringProperty("");
    final StringProperty session = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");

    /** Reads the fields at once; what it returns blocks. Both throw bad input. */
    Supplier<Task> opener() {
        RecordingSource source = RecordingSource.of(Forms.path("a recording", recording), Forms.optionalPath(lenses));
        Path tableFile = Forms.path("the sensor's table", table);
        Double perSecond = Fields.optionalNumber("The rate", rate.get());
        Path file = Objects.requireNonNullElse(
                Forms.optionalPath(session), Forms.beside(source.path(), "-sensor.handloom"));
        return () -> {
            SensorTrack sensor = SensorTrack.read(tableFile, perSecond);
            Path clicks = Registration.clicksFor(file);
            return Closing.onFailure(Lenses.open(source), opened -> {
                Registration.checkFree(file, opened.rig().cameras());
                return new Task(
                        source,
                        opened,
                        sensor,
                        file,
                        Files.exists(clicks) ? Fingertips.read(clicks, opened) : List.of());
            });
        };
    }
}

package handloom.ui.calibrate;

import handloom.BadInputException;
import handloom.Closing;
import handloom.calibration.Board;
import handloom.calibration.HandCalibrator;
import handloom.calibration.LensModel;
import handloom.calibration.Procedure;
import handloom.calibration.RigSolution;
import handloom.calibration.Supply;
import handloom.calibration.Survey;
import handloom.inference.ModelPack;
import handloom.live.LiveSupply;
import handloom.live.Source;
import handloom.recording.RecordingSource;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.Fields;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What the user says before a calibration starts. */
final class CalibrateForm {
    /** What is shown to the cameras. */
    enum Target {
        CHARUCO("A ChArUco board"),
        CHESSBOARD("A chessboard"),
        HAND("A hand, to place known lenses"),
        REFINE("A hand, to refine a calibration");

        final String title;

        Target(String title) {
            this.title = title;
        }

        boolean isBoard() {
            return this == CHARUCO || this == CHESSBOARD;
        }
    }

    /** A calibration that is ready to look at pictures. */
    record Task(Procedure procedure, Supply supply, Survey survey, Path file) {
        void close() {
            supply.close();
            if (procedure instanceof Procedure.WithHand hand) {
                hand.pack().close();
            }
        }
    }

    final BooleanProperty live = new SimpleBooleanProperty();
    final List<Source> sources = new ArrayList<>();
    final StringProperty recording = new SimpleStringProperty("");
    final ObjectProperty<Target> target = new SimpleObjectProperty<>(Target.CHARUCO);

    // This board fits on A4 and on Letter.
    final StringProperty across = new SimpleStringProperty("5");
    final StringProperty down = new SimpleStringProperty("7");
    final StringProperty square = new SimpleStringProperty("28");
    final ObjectProperty<LensModel> lens = new SimpleObjectProperty<>(LensModel.PINHOLE);
    final BooleanProperty fitDelays = new SimpleBooleanProperty();
    final StringProperty lenses = new SimpleStringProperty("");
    final StringProperty handLength = new SimpleStringProperty("");
    final StringProperty file = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");

    Board board() {
        return new Board(
                target.get() == Target.CHARUCO ? Board.Kind.CHARUCO : Board.Kind.CHESSBOARD,
                (int) Fields.whole("Corners across", across.get(), Board.MIN_CORNERS, Board.MAX_CORNERS),
                (int) Fields.whole("Corners down", down.get(), Board.MIN_CORNERS, Board.MAX_CORNERS),
                Objects.requireNonNullElse(Fields.optionalNumber("The square's side", square.get()), 0.0));
    }

    /** Reads the fields at once; what it returns blocks. Both throw bad input. */
    Supplier<Task> opener(Consumer<String> notices) {
        Path path = live.get() ? null : Forms.path("a recording", recording);
        Path known = target.get().isBoard()
                ? null
                : live.get() ? Forms.path("the cameras' lenses", lenses) : Forms.optionalPath(lenses);
        Path out = Objects.requireNonNullElse(
                Forms.optionalPath(file),
                path == null ? Forms.inHome("calibration.toml") : Forms.beside(path, "-calibration.toml"));
        List<Source> chosen = List.copyOf(sources);
        if (path == null && chosen.isEmpty()) {
            throw new BadInputException("Tick the cameras to calibrate.");
        }
        Supplier<Procedure> procedures = procedure(out);
        return () -> {
            RigSolution.checkWritable(out);
            Procedure procedure = procedures.get();
            Supply supply = path == null
                    ? new LiveSupply(chosen, known, Double.POSITIVE_INFINITY, notices)
                    : procedure.open(RecordingSource.of(path, known));
            return Closing.onFailure(supply, opened -> new Task(procedure, opened, procedure.survey(opened), out));
        };
    }

    private Supplier<Procedure> procedure(Path out) {
        if (target.get().isBoard()) {
            Procedure procedure = new Procedure.WithBoard(board(), lens.get().storableIn(out), fitDelays.get());
            return () -> procedure;
        }
        Double handMm = target.get() == Target.REFINE
                ? null
                : Objects.requireNonNullElse(
                        Fields.optionalNumber("The hand's length", handLength.get()), HandCalibrator.AVERAGE_HAND_MM);
        return () -> Closing.onFailure(
                ModelPack.load(TrackerSettings.DEFAULT.models()), pack -> new Procedure.WithHand(pack, handMm));
    }
}

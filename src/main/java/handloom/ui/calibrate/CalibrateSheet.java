package handloom.ui.calibrate;

import handloom.BadInputException;
import handloom.calibration.Board;
import handloom.calibration.BoardSheet;
import handloom.calibration.HandCalibrator;
import handloom.calibration.LensModel;
import handloom.live.Source;
import handloom.ui.common.Changes;
import handloom.ui.common.Fields;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Fxml;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Words;
import handloom.ui.common.Workers;
import handloom.ui.live.SourcePicker;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.collections.ListChangeListener;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks what to calibrate, and from what. */
final class CalibrateSheet extends VBox {
    @FXML
    private ChoiceBox<Boolean> from;

    @FXML
    private Node recordingRow;

    @FXML
    private TextField recording;

    @FXML
    private Button pickRecording;

    @FXML
    private VBox cameras;

    @FXML
    private ChoiceBox<CalibrateForm.Target> target;

    @FXML
    private Node boardRows;

    @FXML
    private TextField across;

    @FXML
    private TextField down;

    @FXML
    private TextField square;

    @FXML
    private Button print;

    @FXML
    private ChoiceBox<LensModel> lens;

    @FXML
    private CheckBox fitDelays;

    @FXML
    private Node handRows;

    @FXML
    private TextField lenses;

    @FXML
    private Button pickLenses;

    @FXML
    private TextField handLength;

    @FXML
    private TextField file;

    @FXML
    private Label printed;

    @FXML
    private Label problem;

    @FXML
    private Button cancel;

    @FXML
    private Button start;

    CalibrateSheet(CalibrateForm form, WindowContext context, Workers serial, Runnable then) {
        Fxml.load(this, "calibrate-setup");
        Fields.offer(from, List.of(false, true), live -> live ? "Live cameras" : "A recording", form.live);
        Fields.offer(target, List.of(CalibrateForm.Target.values()), choice -> choice.title, form.target);
        Fields.offer(
                lens,
                List.of(LensModel.PINHOLE, LensModel.FISHEYE),
                model -> model == LensModel.FISHEYE ? "Fisheye (wider than about 110°)" : "Pinhole (an ordinary lens)",
                form.lens);
        Forms.tie(
                recording,
                form.recording,
                pickRecording,
                () -> context.files().pick(FilePicker.Kind.FOLDER, "Choose the recording"));
        Forms.tie(
                lenses,
                form.lenses,
                pickLenses,
                () -> context.files().pick(FilePicker.Kind.FILE, "Choose the calibration that has the lenses"));
        Map.of(across, form.across, down, form.down, square, form.square, handLength, form.handLength, file, form.file)
                .forEach((field, text) -> field.textProperty().bindBidirectional(text));
        fitDelays.selectedProperty().bindBidirectional(form.fitDelays);
        problem.textProperty().bind(form.problem);
        handLength.setPromptText("%.0f".formatted(HandCalibrator.AVERAGE_HAND_MM));
        target.valueProperty().subscribe(chosen -> {
            boardRows.setVisible(chosen.isBoard());
            handRows.setVisible(!chosen.isBoard());
            handLength.setDisable(chosen == CalibrateForm.Target.REFINE);
        });
        from.valueProperty()
                .subscribe(live -> offerCameras(form, live ? new SourcePicker(serial, context.files()) : null));
        Changes.on(() -> form.problem.set(""), from.valueProperty(), target.valueProperty());
        print.setOnAction(_ -> print(form, context));
        cancel.setOnAction(_ -> context.sheets().close());
        start.setOnAction(_ -> then.run());
    }

    private void offerCameras(CalibrateForm form, @Nullable SourcePicker picker) {
        recordingRow.setVisible(picker == null);
        cameras.setVisible(picker != null);
        cameras.getChildren().setAll(Stream.ofNullable(picker).toList());
        file.setPromptText(picker == null ? "Beside the recording" : "calibration.toml in your home folder");
        form.sources.clear();
        if (picker != null) {
            form.sources.addAll(picker.chosen());
            picker.chosen().addListener((ListChangeListener<Source>) _ -> {
                form.sources.clear();
                form.sources.addAll(picker.chosen());
            });
        }
    }

    private void print(CalibrateForm form, WindowContext context) {
        try {
            Board board = form.board();
            context.files()
                    .pick(FilePicker.Kind.FOLDER, "Choose a folder for the board's drawing")
                    .ifPresent(folder -> context.workers()
                            .submit(
                                    () -> {
                                        BoardSheet sheet = new BoardSheet(board);
                                        Path drawing =
                                                folder.resolve(board.text().replace(':', '-') + "mm.svg");
                                        sheet.write(drawing);
                                        return "Saved " + drawing.getFileName() + ". " + sheet.advice();
                                    },
                                    printed::setText,
                                    failure -> form.problem.set(Words.of(failure))));
            form.problem.set("");
        } catch (BadInputException e) {
            form.problem.set(Words.of(e));
        }
    }
}

package handloom.ui.calibrate;

import handloom.ui.common.FilePicker;
import handloom.ui.common.Fxml;
import handloom.ui.common.WindowContext;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Asks for a recording and the table of the sensor that ran beside it. */
final class SensorSheet extends VBox {
    @FXML
    private TextField recording;

    @FXML
    private Button pickRecording;

    @FXML
    private TextField lenses;

    @FXML
    private Button pickLenses;

    @FXML
    private TextField table;

    @FXML
    private Button pickTable;

    @FXML
    private TextField rate;

    @FXML
    private TextField session;

    @FXML
    private Label problem;

    @FXML
    private Button cancel;

    @FXML
    private Button start;

    SensorSheet(SensorForm form, WindowContext context, Runnable then) {
        Fxml.load(this, "sensor-setup");
        FilePicker files = context.files();
        Forms.tie(
                recording,
                form.recording,
                pickRecording,
                () -> files.pick(FilePicker.Kind.FOLDER, "Choose the recording"));
        Forms.tie(
                lenses,
                form.lenses,
                pickLenses,
                () -> files.pick(FilePicker.Kind.FILE, "Choose the calibration that has the lenses"));
        Forms.tie(
                table,
                form.table,
                pickTable,
                () -> files.pick(FilePicker.Kind.FILE, "Choose the sensor's keypoints3d table"));
        rate.textProperty().bindBidirectional(form.rate);
        session.textProperty().bindBidirectional(form.session);
        problem.textProperty().bind(form.problem);
        cancel.setOnAction(_ -> context.sheets().close());
        start.setOnAction(_ -> then.run());
    }
}

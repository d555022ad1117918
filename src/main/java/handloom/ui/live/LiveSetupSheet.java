package handloom.ui.live;

import handloom.inference.ModelPack;
import handloom.live.LiveSetup;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Fxml;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Asks which cameras to track, with which calibration and networks. */
final class LiveSetupSheet extends VBox {
    @FXML
    private TextField calibration;

    @FXML
    private Button browse;

    @FXML
    private ChoiceBox<String> models;

    @FXML
    private Button cancel;

    @FXML
    private Button start;

    LiveSetupSheet(WindowContext context, Workers serial, Consumer<LiveSetup> then) {
        Fxml.load(this, "live-setup");
        SourcePicker picker = new SourcePicker(serial, context.files());
        getChildren().add(1, picker);
        models.getItems().add(TrackerSettings.DEFAULT.models());
        models.setValue(TrackerSettings.DEFAULT.models());
        serial.submit(
                ModelPack::builtIn,
                names -> models.getItems()
                        .addAll(names.stream()
                                .filter(name -> !models.getItems().contains(name))
                                .toList()));
        browse.setOnAction(event -> context.files()
                .pick(FilePicker.Kind.FILE, "Choose the cameras' calibration")
                .ifPresent(file -> calibration.setText(file.toString())));
        cancel.setOnAction(event -> context.sheets().close());
        start.disableProperty().bind(Bindings.isEmpty(picker.chosen()));
        start.setOnAction(event -> then.accept(new LiveSetup(
                List.copyOf(picker.chosen()),
                calibration.getText().isBlank()
                        ? null
                        : Path.of(calibration.getText().strip()),
                true,
                models.getValue())));
    }
}

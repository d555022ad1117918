package handloom.ui.live;

import handloom.inference.ModelPack;
import handloom.live.Live;
import handloom.live.LiveSetup;
import handloom.live.Source;
import handloom.tracking.TrackerSettings;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Fxml;
import handloom.ui.common.WindowContext;
import handloom.ui.common.Words;
import handloom.ui.common.Workers;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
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

    @FXML
    private Label refusal;

    private final BooleanProperty starting = new SimpleBooleanProperty();

    /** @param then gets a run that has not started, and takes this sheet away, which frees the cameras */
    LiveSetupSheet(WindowContext context, Workers serial, Consumer<Live> then) {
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
        browse.setOnAction(_ -> context.files()
                .pick(FilePicker.Kind.FILE, "Choose the cameras' calibration")
                .ifPresent(file -> calibration.setText(file.toString())));
        cancel.setOnAction(_ -> context.sheets().close());
        cancel.disableProperty().bind(starting);
        start.disableProperty().bind(Bindings.isEmpty(picker.chosen()).or(starting));
        start.setOnAction(_ -> start(List.copyOf(picker.chosen()), serial, then));
    }

    /** A refusal leaves the sheet as it is, so that nothing has to be entered again. */
    private void start(List<Source> sources, Workers serial, Consumer<Live> then) {
        String file = calibration.getText().strip();
        String pack = models.getValue();
        starting.set(true);
        serial.submit(
                () -> new Live(new LiveSetup(sources, file.isEmpty() ? null : Path.of(file), true, pack)),
                then,
                failure -> {
                    starting.set(false);
                    refusal.setText(Words.of(failure));
                });
    }
}

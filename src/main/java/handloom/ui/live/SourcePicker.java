package handloom.ui.live;

import handloom.live.Source;
import handloom.recording.CaptureBackend;
import handloom.recording.CaptureDevice;
import handloom.recording.CaptureInput;
import handloom.recording.CaptureMode;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Fxml;
import handloom.ui.common.Words;
import handloom.ui.common.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/** Finds cameras, takes URLs and videos, and previews those that are ticked for as long as it is in a window. */
public final class SourcePicker extends VBox {
    private static final Duration PREVIEW_PERIOD = Duration.millis(80);

    private final Workers serial;
    private final List<SourceRow> rows = new ArrayList<>();
    private final ObservableList<Source> chosen = FXCollections.observableArrayList();

    @FXML
    private VBox list;

    @FXML
    private Label empty;

    @FXML
    private TextField address;

    @FXML
    private Button add;

    @FXML
    private Button addVideo;

    @FXML
    private Button search;

    @FXML
    private Label problem;

    /** @param serial runs one job at a time, so that a job given after this leaves the window finds the cameras free */
    public SourcePicker(Workers serial, FilePicker files) {
        this.serial = serial;
        Fxml.load(this, "live-sources");
        address.setOnAction(event -> {
            event.consume();
            add.fire();
        });
        add.disableProperty().bind(address.textProperty().isEmpty());
        add.setOnAction(_ -> add(address.getText()));
        addVideo.setOnAction(_ -> files.pick(FilePicker.Kind.FILE, "Choose a video to play as a camera")
                .ifPresent(file -> add(file.toString())));
        search.setOnAction(_ -> search());
        Timeline previews = new Timeline(new KeyFrame(PREVIEW_PERIOD, _ -> rows.forEach(SourceRow::refresh)));
        previews.setCycleCount(Animation.INDEFINITE);
        sceneProperty().subscribe((_, scene) -> {
            if (scene == null) {
                previews.stop();
                rows.forEach(SourceRow::release);
            } else {
                previews.play();
            }
        });
        search();
    }

    /** The ticked sources, in the order in which they are listed. */
    public ObservableList<Source> chosen() {
        return chosen;
    }

    private void search() {
        empty.setText("Looking for cameras …");
        serial.submit(() -> CaptureBackend.ofThisSystem().devices(), this::found, this::refuse);
    }

    private void found(List<CaptureDevice> devices) {
        empty.setText("No camera was found. Plug one in and look again, or add a stream or a video.");
        for (CaptureDevice device : devices) {
            CaptureInput input = new CaptureInput(CaptureInput.Kind.DEVICE, device.address());
            if (rows.stream().noneMatch(row -> row.source().input().equals(input))) {
                add(device.name(), input, device.modes(), chosen.isEmpty());
            }
        }
    }

    private void add(String typed) {
        serial.submit(
                () -> CaptureInput.parse(typed),
                input -> {
                    address.clear();
                    add(input.toString(), input, List.of(), true);
                },
                this::refuse);
    }

    private void add(String name, CaptureInput input, List<CaptureMode> modes, boolean ticked) {
        problem.setText("");
        rows.add(new SourceRow(name, input, modes, ticked, serial, this::update, this::moveUp));
        update();
    }

    private void moveUp(SourceRow row) {
        Collections.swap(rows, rows.indexOf(row), Math.max(0, rows.indexOf(row) - 1));
        update();
    }

    private void update() {
        if (!list.getChildren().equals(rows)) {
            list.getChildren().setAll(rows);
        }
        chosen.setAll(
                rows.stream().filter(SourceRow::ticked).map(SourceRow::source).toList());
    }

    private void refuse(Throwable failure) {
        problem.setText(Words.of(failure));
    }
}

package handloom.ui.transfer;

import handloom.formats.labels.ImportFormat;
import handloom.hand.Side;
import handloom.ui.common.Fields;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Fxml;
import handloom.ui.common.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The import dialog. */
final class ImportSheet extends VBox {
    private static final String AS_IN_FILE = "As the file says";

    @FXML
    private TextField source;

    @FXML
    private Button pickFile;

    @FXML
    private Button pickFolder;

    @FXML
    private ChoiceBox<ImportFormat> format;

    @FXML
    private ChoiceBox<Optional<String>> camera;

    @FXML
    private ChoiceBox<Optional<Side>> hand;

    @FXML
    private Label problem;

    @FXML
    private Button cancel;

    @FXML
    private Button read;

    ImportSheet(ImportViewModel model, Runnable close) {
        Fxml.load(this, "import");
        source.textProperty().bindBidirectional(model.source);
        pickFile.setOnAction(_ -> model.pick(FilePicker.Kind.FILE));
        pickFolder.setOnAction(_ -> model.pick(FilePicker.Kind.FOLDER));
        Fields.offer(format, List.of(ImportFormat.values()), ImportFormat::description, model.format);
        Fields.offer(camera, orNone(model.cameras()), name -> name.orElse(AS_IN_FILE), model.camera);
        Fields.offer(
                hand,
                orNone(List.of(Side.values())),
                side -> side.map(Side::label).map(Words::capitalised).orElse(AS_IN_FILE),
                model.hand);
        problem.textProperty().bind(model.problem);
        read.disableProperty().bind(model.reading.or(model.source.isEmpty()));
        read.setOnAction(_ -> {
            requestFocus();
            model.read(close);
        });
        cancel.setOnAction(_ -> {
            model.cancel();
            close.run();
        });
    }

    private static <T> List<Optional<T>> orNone(List<T> values) {
        return Stream.concat(Stream.of(Optional.<T>empty()), values.stream().map(Optional::of))
                .toList();
    }
}

package handloom.ui.live;

import handloom.live.Source;
import handloom.recording.CaptureInput;
import handloom.recording.CaptureMode;
import handloom.ui.common.Changes;
import handloom.ui.common.Fxml;
import handloom.ui.common.Picture;
import handloom.ui.common.Workers;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;

/** One source in the picker, with its preview. */
final class SourceRow extends HBox {
    private static final List<String> VIEWS = List.of("One view", "2 side by side", "3 side by side", "4 side by side");

    private final CaptureInput input;
    private final SourcePreview preview;
    private final Picture.Texture texture = new Picture.Texture();

    @FXML
    private ImageView picture;

    @FXML
    private CheckBox use;

    @FXML
    private ChoiceBox<CaptureMode> mode;

    @FXML
    private ChoiceBox<String> views;

    @FXML
    private Label state;

    @FXML
    private Button up;

    SourceRow(
            String name,
            CaptureInput input,
            List<CaptureMode> modes,
            boolean ticked,
            Workers serial,
            Runnable changed,
            Consumer<SourceRow> moveUp) {
        this.input = input;
        preview = new SourcePreview(serial);
        Fxml.load(this, "live-source");
        use.setText(name);
        use.setSelected(ticked);
        // Of the modes that read alike, the one that would be opened stands for all.
        mode.getItems()
                .setAll(modes.stream()
                        .map(one -> new CaptureMode(
                                        one.width(),
                                        one.height(),
                                        one.rate() > 0 ? one.rate() : CaptureMode.USUAL.rate(),
                                        true)
                                .nearest(modes))
                        .distinct()
                        .toList());
        mode.getItems().add(0, CaptureMode.AUTOMATIC);
        mode.setValue(CaptureMode.AUTOMATIC);
        mode.setVisible(!modes.isEmpty());
        views.getItems().setAll(VIEWS);
        views.setValue(VIEWS.getFirst());
        state.textProperty().bind(preview.state());
        preview.picture()
                .subscribe(shown -> picture.setImage(shown.map(texture::of).orElse(null)));
        up.setOnAction(_ -> moveUp.accept(this));
        Changes.on(changed, use.selectedProperty(), mode.valueProperty(), views.valueProperty());
    }

    boolean ticked() {
        return use.isSelected();
    }

    Source source() {
        return new Source(input, mode.getValue(), VIEWS.indexOf(views.getValue()) + 1);
    }

    void refresh() {
        preview.show(Optional.of(source().withViews(1)).filter(_ -> ticked()));
    }

    void release() {
        preview.show(Optional.empty());
    }
}

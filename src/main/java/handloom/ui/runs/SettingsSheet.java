package handloom.ui.runs;

import handloom.BadInputException;
import handloom.formats.text.Numbers;
import handloom.inference.ModelPack;
import handloom.tracking.Preset;
import handloom.tracking.SolverWeights;
import handloom.tracking.TrackerSettings;
import handloom.tracking.TrackerSettings.DetectorPolicy;
import handloom.ui.common.FilePicker;
import handloom.ui.document.SessionViewModel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.controlsfx.control.PropertySheet;

/** A run's settings to change. They are a draft until a run is added or tracked again with them. */
final class SettingsSheet extends PropertySheet {
    private static final double MOST_WEIGHT = 1000;

    private final ChoiceBox<String> pack = choice("pack");
    private final ChoiceBox<String> preset = choice("preset", "accurate", "live");
    private final ChoiceBox<String> detector = choice("detector", "off", "one view in turn", "all views");
    private final ChoiceBox<String> hand = choice("handModel", "calibrated", "generic");
    private final CheckBox history = new CheckBox();
    private final TextField distance = new TextField();
    private final TextField temporal = new TextField();
    private final List<CheckBox> cameras;

    SettingsSheet(SessionViewModel document, FilePicker files) {
        setModeSwitcherVisible(false);
        setSearchBoxVisible(false);
        setPropertyEditorFactory(item -> ((Setting) item).editor());
        cameras = document.session().recording().rig().cameras().stream()
                .map(camera -> {
                    CheckBox box = new CheckBox(camera.name());
                    box.setMnemonicParsing(false);
                    box.getStyleClass().add("camera-choice");
                    return box;
                })
                .toList();
        Button folder = new Button("Folder…");
        folder.setId("packFolder");
        folder.setMinWidth(USE_PREF_SIZE);
        folder.setOnAction(_ -> files.pick(FilePicker.Kind.FOLDER, "Choose a model pack")
                .ifPresent(
                        picked -> choosePack(picked.toAbsolutePath().normalize().toString())));
        HBox.setHgrow(pack, Priority.ALWAYS);
        history.setId("history");
        distance.setId("distanceWeight");
        temporal.setId("temporalWeight");
        FlowPane cameraBoxes = new FlowPane(8, 4, cameras.toArray(Node[]::new));
        cameraBoxes.setPrefWrapLength(160);
        getItems()
                .addAll(
                        new Setting("Model pack", "The detector and keypoint networks", new HBox(4, pack, folder)),
                        new Setting("Preset", "Live is causal, and uses two views a hand", preset),
                        new Setting("Detector", "Where it looks while a hand is missing", detector),
                        new Setting("Hand", "Fitted to this person, or average", hand),
                        new Setting("History", "Give the network the predicted keypoints", history),
                        new Setting("Distance weight", "A factor on the relative distances", distance),
                        new Setting("Temporal weight", "A factor on staying near the neighbouring frames", temporal),
                        new Setting("Cameras", "Those that the tracker looks through", cameraBoxes));
        document.snapshot().map(run -> Map.entry(run.runName(), run.settings())).subscribe(run -> show(run.getValue()));
        document.workers().submit(ModelPack::builtIn, names -> names.forEach(this::offerPack));
    }

    /** Throws a line that names the setting that is wrong. */
    TrackerSettings settings() {
        Set<Integer> ignored = IntStream.range(0, cameras.size())
                .filter(i -> !cameras.get(i).isSelected())
                .boxed()
                .collect(Collectors.toUnmodifiableSet());
        if (ignored.size() == cameras.size()) {
            throw new BadInputException("A run needs at least one camera.");
        }
        return new TrackerSettings(
                pack.getValue(),
                Preset.values()[preset.getSelectionModel().getSelectedIndex()],
                DetectorPolicy.values()[detector.getSelectionModel().getSelectedIndex()],
                hand.getSelectionModel().isSelected(0),
                history.isSelected(),
                new SolverWeights(weight("distance", distance), weight("temporal", temporal)),
                ignored);
    }

    private void show(TrackerSettings settings) {
        choosePack(settings.models());
        preset.getSelectionModel().select(settings.preset().ordinal());
        detector.getSelectionModel().select(settings.detector().ordinal());
        hand.getSelectionModel().select(settings.calibrateHand() ? 0 : 1);
        history.setSelected(settings.history());
        distance.setText(Double.toString(settings.weights().distance()));
        temporal.setText(Double.toString(settings.weights().temporal()));
        IntStream.range(0, cameras.size())
                .forEach(i ->
                        cameras.get(i).setSelected(!settings.ignoredCameras().contains(i)));
    }

    private void choosePack(String nameOrFolder) {
        offerPack(nameOrFolder);
        pack.setValue(nameOrFolder);
    }

    private void offerPack(String nameOrFolder) {
        if (!pack.getItems().contains(nameOrFolder)) {
            pack.getItems().add(nameOrFolder);
        }
    }

    private static double weight(String name, TextField field) {
        double value = Numbers.parse(field.getText().strip().replace(',', '.'));
        if (!(value >= 0 && value < MOST_WEIGHT)) {
            throw new BadInputException("The %s weight must be a number from 0 to below %s, not “%s”."
                    .formatted(name, (int) MOST_WEIGHT, field.getText()));
        }
        return value;
    }

    private static ChoiceBox<String> choice(String id, String... names) {
        ChoiceBox<String> box = new ChoiceBox<>(FXCollections.observableArrayList(names));
        box.setId(id);
        box.setPrefWidth(80);
        box.setMaxWidth(Double.MAX_VALUE);
        return box;
    }
}

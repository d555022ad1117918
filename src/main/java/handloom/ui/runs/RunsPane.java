package handloom.ui.runs;

import handloom.session.RunDifference;
import handloom.session.Snapshot;
import handloom.ui.common.Changes;
import handloom.ui.common.FilePicker;
import handloom.ui.common.Fxml;
import handloom.ui.common.Words;
import handloom.ui.document.SessionViewModel;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The active run and its settings, beside the places where it differs from another. */
public final class RunsPane extends VBox {
    private static final String NO_RUN = "(none)";

    private final RunsViewModel model;
    private boolean mirroring;

    @FXML
    private ChoiceBox<String> activeRun;

    @FXML
    private Button removeRun;

    @FXML
    private ChoiceBox<String> otherRun;

    @FXML
    private HBox middle;

    @FXML
    private ListView<RunDifference> differences;

    @FXML
    private Label noDifferences;

    @FXML
    private HBox actions;

    @FXML
    private Button retrackRun;

    @FXML
    private TextField runName;

    @FXML
    private Button addRun;

    public RunsPane(RunsViewModel model, FilePicker files) {
        this.model = model;
        Fxml.load(this, "runs");
        SessionViewModel document = model.document;
        boolean readOnly = document.session().readOnly();
        SettingsSheet sheet = new SettingsSheet(document, files);
        sheet.setMinSize(0, 0);
        sheet.setPrefSize(300, 0);
        HBox.setHgrow(sheet, Priority.ALWAYS);
        middle.getChildren().add(0, sheet);
        Stream.of(activeRun, actions).forEach(control -> control.setDisable(readOnly));

        Changes.on(
                this::mirror, document.snapshot().map(run -> Map.entry(run.runName(), run.runNames())), model.compared);
        mirror();
        onChoice(activeRun, index -> model.select(activeRun.getItems().get(index)));
        onChoice(
                otherRun,
                index ->
                        model.compared.set(index == 0 ? "" : otherRun.getItems().get(index)));
        removeRun
                .disableProperty()
                .bind(document.snapshot().map(run -> readOnly || run.runNames().size() < 2));
        removeRun.setOnAction(_ -> model.removeActive());
        retrackRun.disableProperty().bind(document.snapshot().map(Snapshot::imported));
        retrackRun
                .textProperty()
                .bind(document.timeline()
                        .selection()
                        .map(selection -> "Re-track "
                                + selection
                                        .map(range -> range.span().description())
                                        .orElse("all frames")));
        retrackRun.setOnAction(_ -> model.retrack(sheet::settings));
        addRun.setOnAction(_ -> model.add(runName.getText(), sheet::settings));
        runName.setOnAction(_ -> addRun.fire());

        differences.setItems(model.differences);
        differences.setCellFactory(_ -> new Row());
        model.visited.subscribe(rank -> differences.getSelectionModel().clearAndSelect(rank.intValue()));
        Runnable advise = () -> noDifferences.setText(
                model.comparedRun().get().isEmpty()
                        ? "Overlay another run to see where they differ most."
                        : document.progress().get().running() ? "Waiting for the tracker…" : "No differences.");
        Changes.on(advise, model.comparedRun(), document.progress());
        advise.run();
    }

    private void onChoice(ChoiceBox<String> box, IntConsumer chosen) {
        box.getSelectionModel().selectedIndexProperty().subscribe((_, index) -> {
            if (!mirroring && index.intValue() >= 0) {
                chosen.accept(index.intValue());
            }
        });
    }

    private void mirror() {
        Snapshot now = model.document.snapshot().get();
        List<String> others = Stream.concat(
                        Stream.of(NO_RUN), now.runNames().stream().filter(name -> !name.equals(now.runName())))
                .toList();
        mirroring = true;
        show(activeRun, now.runNames(), now.runName());
        show(otherRun, others, others.contains(model.compared.get()) ? model.compared.get() : NO_RUN);
        mirroring = false;
        if (now.runNames().contains(runName.getText().strip())) {
            runName.clear();
        }
    }

    private static void show(ChoiceBox<String> box, List<String> names, String chosen) {
        if (!names.equals(box.getItems())) {
            box.getItems().setAll(names);
        }
        box.getSelectionModel().select(names.lastIndexOf(chosen));
    }

    private final class Row extends ListCell<RunDifference> {
        Row() {
            setPrefWidth(0);
            setOnMouseClicked(_ -> {
                if (!isEmpty()) {
                    model.visit(getIndex());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable RunDifference place, boolean blank) {
            super.updateItem(place, blank);
            setText(place == null ? null : Words.capitalised(RunsViewModel.describe(place)));
        }
    }
}

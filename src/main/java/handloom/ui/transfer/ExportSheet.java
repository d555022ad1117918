package handloom.ui.transfer;

import handloom.formats.labels.ExportFormat;
import handloom.formats.labels.ExportOptions;
import handloom.formats.labels.ExportOptions.Choice;
import handloom.session.Progress;
import handloom.ui.common.Fields;
import handloom.ui.common.Fxml;
import handloom.ui.document.SessionViewModel;
import handloom.ui.transfer.ExportViewModel.Stage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextField;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/** The export dialog. Options that the chosen format does not take are greyed. */
final class ExportSheet extends VBox {
    @FXML
    private Node form;

    @FXML
    private ChoiceBox<ExportFormat> format;

    @FXML
    private TextField first;

    @FXML
    private TextField last;

    @FXML
    private TextField stride;

    @FXML
    private Hyperlink useSelection;

    @FXML
    private CheckBox approvedOnly;

    @FXML
    private Pane cameras;

    @FXML
    private ChoiceBox<ExportOptions.BoxShape> shape;

    @FXML
    private ChoiceBox<ExportOptions.Split> split;

    @FXML
    private TextField seed;

    @FXML
    private CheckBox images;

    @FXML
    private CheckBox undistort;

    @FXML
    private CheckBox fixedMargin;

    @FXML
    private TextField destination;

    @FXML
    private Button browse;

    @FXML
    private CheckBox waitForTracker;

    @FXML
    private Label unfinished;

    @FXML
    private Label problem;

    @FXML
    private Label activity;

    @FXML
    private ProgressBar progress;

    @FXML
    private Button cancel;

    @FXML
    private Button write;

    ExportSheet(ExportViewModel model, SessionViewModel document, Runnable close) {
        Fxml.load(this, "export");
        bindForm(model.form);
        useSelection.visibleProperty().bind(document.timeline().selection().map(Optional::isPresent));
        useSelection.setOnAction(_ -> document.timeline().selectedSpan().ifPresent(model.form::cover));
        destination.textProperty().bindBidirectional(model.destination);
        browse.setOnAction(_ -> model.pickFolder());
        waitForTracker.selectedProperty().bindBidirectional(model.waitForTracker);
        waitForTracker.visibleProperty().bind(document.progress().map(Progress::running));
        unfinished.visibleProperty().bind(document.progress().map(now -> !now.running() && now.done() < now.total()));
        problem.textProperty().bind(model.problem);

        var busy = model.stage.isEqualTo(Stage.WRITING).or(model.stage.isEqualTo(Stage.WAITING_FOR_TRACKER));
        form.disableProperty().bind(busy);
        write.disableProperty().bind(busy);
        progress.visibleProperty().bind(busy);
        progress.progressProperty().bind(model.progress);
        activity.textProperty().bind(model.stage.map(stage -> stage == Stage.WRITING ? "Writing" : "Tracking"));
        write.textProperty().bind(model.stage.map(stage -> stage == Stage.CONFIRMING ? "Replace" : "Export"));
        write.setOnAction(_ -> {
            requestFocus();
            model.export();
        });
        cancel.setOnAction(_ -> {
            model.cancel();
            close.run();
        });
        model.stage.subscribe(stage -> {
            if (stage == Stage.DONE) {
                close.run();
            }
        });
    }

    private void bindForm(ExportForm options) {
        Fields.offer(
                format,
                List.of(ExportFormat.values()),
                choice -> choice.label() + "  –  " + choice.description(),
                options.format);
        Fields.offer(shape, List.of(ExportOptions.BoxShape.values()), ExportSheet::name, options.shape);
        Fields.offer(split, List.of(ExportOptions.Split.values()), ExportSheet::name, options.split);
        first.textProperty().bindBidirectional(options.first);
        last.textProperty().bindBidirectional(options.last);
        stride.textProperty().bindBidirectional(options.stride);
        seed.textProperty().bindBidirectional(options.seed);
        approvedOnly.selectedProperty().bindBidirectional(options.approvedOnly);
        images.selectedProperty().bindBidirectional(options.images);
        undistort.selectedProperty().bindBidirectional(options.undistort);
        fixedMargin.selectedProperty().bindBidirectional(options.fixedMargin);
        options.cameras.forEach((name, chosen) -> {
            CheckBox box = new CheckBox(name);
            box.setMnemonicParsing(false);
            box.selectedProperty().bindBidirectional(chosen);
            cameras.getChildren().add(box);
        });
        Map.of(
                        cameras,
                        Choice.CAMERAS,
                        shape,
                        Choice.BOX_SHAPE,
                        split,
                        Choice.SPLIT,
                        seed,
                        Choice.SPLIT,
                        images,
                        Choice.IMAGES,
                        undistort,
                        Choice.UNDISTORT,
                        fixedMargin,
                        Choice.FIXED_MARGIN)
                .forEach((control, choice) ->
                        control.disableProperty().bind(options.format.map(chosen -> !chosen.takes(choice))));
    }

    private static String name(ExportOptions.BoxShape shape) {
        return switch (shape) {
            case TIGHT -> "Tight rectangle";
            case SQUARE -> "Square round the keypoints' circle";
            case CIRCLE -> "That square, and the circle";
        };
    }

    private static String name(ExportOptions.Split split) {
        return switch (split) {
            case NONE -> "None (YOLO: by blocks)";
            case BLOCKS -> "80/20 by blocks of time";
            case SHUFFLE -> "80/20 by shuffled frames";
        };
    }
}

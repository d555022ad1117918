package handloom.ui.calibrate;

import handloom.calibration.RigSolution;
import handloom.ui.camera.Sketch;
import handloom.ui.common.Fxml;
import handloom.ui.common.Palette;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.geometry.HPos;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** How well a solution fits: by camera, and view by view from the worst on. */
final class SolutionPane extends VBox {
    private record Row(String camera, RigSolution.ViewFit view) {}

    @FXML
    private Label summary;

    @FXML
    private GridPane cameras;

    @FXML
    private Label notices;

    @FXML
    private TableView<Row> views;

    SolutionPane(ObservableValue<Optional<RigSolution>> solution, IntConsumer showFrame) {
        Fxml.load(this, "solution");
        addColumn("Camera", Row::camera);
        addColumn("Frame", row -> Integer.toString(row.view().frame()));
        addColumn("Error", row -> pixels(row.view().rmsPx()));
        addColumn(
                "Outliers",
                row -> row.view().outliers().size() + " of " + row.view().points());
        views.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        views.getSelectionModel()
                .selectedItemProperty()
                .subscribe(row -> Optional.ofNullable(row)
                        .ifPresent(chosen -> showFrame.accept(chosen.view().frame())));
        solution.subscribe(solved -> {
            setVisible(solved.isPresent());
            solved.ifPresent(this::show);
        });
    }

    static void ringOutliers(Sketch sketch, RigSolution solution, int frame) {
        sketch.pen(Palette.DOUBTFUL, 2);
        solution.fits().get(sketch.camera()).views().stream()
                .filter(view -> view.frame() == frame)
                .flatMap(view -> view.outliers().stream())
                .forEach(pixel -> sketch.ring(pixel, 6));
    }

    private static String pixels(double error) {
        return String.format(Locale.ROOT, "%.2f px", error);
    }

    private void addColumn(String title, Function<Row, String> text) {
        TableColumn<Row, String> column = new TableColumn<>(title);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));
        column.setSortable(false);
        column.setReorderable(false);
        views.getColumns().add(column);
    }

    private void show(RigSolution solution) {
        summary.setText("RMS error " + pixels(solution.rmsPx()));
        notices.setText(String.join("\n", solution.notices()));
        cameras.getChildren().clear();
        addRow("text-muted", "Camera", "Focal", "Views", "Covered", "Error", "Outliers");
        for (RigSolution.CameraFit fit : solution.fits()) {
            addRow(
                    "text",
                    fit.camera().name(),
                    "%.0f".formatted(fit.camera().intrinsics().fx()),
                    Integer.toString(fit.views().size()),
                    "%.0f%%".formatted(100 * fit.coverage().share()),
                    pixels(fit.rmsPx()),
                    Integer.toString(fit.outliers()));
        }
        views.getItems()
                .setAll(solution.fits().stream()
                        .flatMap(fit -> fit.views().stream()
                                .map(view -> new Row(fit.camera().name(), view)))
                        .sorted(Comparator.comparingDouble(row -> -row.view().rmsPx()))
                        .toList());
        views.getSelectionModel().clearAndSelect(0);
    }

    private void addRow(String style, String... cells) {
        int row = cameras.getRowCount();
        for (int column = 0; column < cells.length; column++) {
            Label label = new Label(cells[column]);
            label.getStyleClass().add(style);
            if (column > 0) {
                label.setMinWidth(USE_PREF_SIZE);
                GridPane.setHalignment(label, HPos.RIGHT);
            }
            cameras.add(label, column, row);
        }
    }
}

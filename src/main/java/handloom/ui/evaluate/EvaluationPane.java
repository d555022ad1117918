package handloom.ui.evaluate;

import handloom.evaluation.Evaluation;
import handloom.evaluation.Table;
import handloom.ui.common.Chart;
import handloom.ui.common.Fxml;
import handloom.ui.common.Grid;
import handloom.ui.common.LineColours;
import java.util.List;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** The tables that {@code eval} prints, the PCK curves, and the worst frames as links. */
public final class EvaluationPane extends VBox {
    @FXML
    private Button chooseTruth;

    @FXML
    private CheckBox singleImages;

    @FXML
    private Button saveReports;

    @FXML
    private Label measuring;

    @FXML
    private VBox body;

    @FXML
    private Label verdict;

    @FXML
    private Label caveats;

    @FXML
    private FlowPane worst;

    @FXML
    private VBox details;

    public EvaluationPane(EvaluationViewModel model) {
        Fxml.load(this, "evaluation");
        chooseTruth
                .textProperty()
                .bind(model.truth
                        .loaded()
                        .map(loaded -> loaded.map(
                                        truth -> "Truth: " + truth.file().getFileName() + "…")
                                .orElse("Choose the truth…")));
        chooseTruth.setOnAction(_ -> model.truth.pick());
        singleImages.selectedProperty().bindBidirectional(model.singleImages);
        saveReports.setOnAction(_ -> model.save());
        saveReports.disableProperty().bind(model.waiting.isNotEmpty());
        measuring.textProperty().bind(model.waiting);
        body.opacityProperty().bind(model.waiting.map(reason -> reason.isEmpty() ? 1 : 0.55));
        model.result.subscribe(result -> {
            body.setVisible(result.isPresent());
            result.ifPresent(measured -> show(measured, model));
        });
    }

    private void show(EvaluationViewModel.Result result, EvaluationViewModel model) {
        Evaluation evaluation = result.findings().evaluation();
        verdict.setText("Run “%s”: %s mm mean error, %s tracked"
                .formatted(
                        result.of().snapshot().runName(),
                        Table.number(evaluation.overall().mkpeMm(), 2),
                        Table.percent(evaluation.overall().tracked())));
        caveats.setText(String.join("\n", result.caveats()));
        worst.getChildren()
                .setAll(result.worst().stream()
                        .map(error -> {
                            Hyperlink link = new Hyperlink("%s %s: %s mm"
                                    .formatted(error.frame(), error.side().label(), Table.number(error.errorMm(), 1)));
                            link.setFocusTraversable(false);
                            link.setOnAction(_ -> model.visit(error));
                            return link;
                        })
                        .toList());
        details.getChildren()
                .setAll(result.findings().tables().stream().map(Grid::new).toList());
        List<Chart.Line> curves = Stream.of(
                        new Chart.Line(
                                "stereo", LineColours.of(2), evaluation.stereo().pck()),
                        new Chart.Line(
                                "monocular",
                                LineColours.of(1),
                                evaluation.monocular().pck()),
                        new Chart.Line(
                                "after the linear map",
                                LineColours.of(3),
                                evaluation.mapped().pck()),
                        new Chart.Line(
                                "all", LineColours.of(0), evaluation.overall().pck()))
                .filter(curve -> Double.isFinite(curve.values().getFirst()))
                .toList();
        details.getChildren().add(1, new Chart("Share of keypoints within so many mm (PCK)", curves, false));
    }
}

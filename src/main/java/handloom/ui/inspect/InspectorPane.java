package handloom.ui.inspect;

import handloom.tracking.Inspection;
import handloom.tracking.TrackedHand;
import handloom.ui.common.Chart;
import handloom.ui.common.Fxml;
import handloom.ui.common.Grid;
import handloom.ui.inspect.InspectorViewModel.Report;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** What the tracker saw and decided for the current hand: the crops first, then the fit. */
public final class InspectorPane extends VBox {
    @FXML
    private Label headline;

    @FXML
    private Label waiting;

    @FXML
    private VBox body;

    @FXML
    private Label summary;

    @FXML
    private ToggleButton predicted;

    @FXML
    private ToggleButton observed;

    @FXML
    private ToggleButton fitted;

    @FXML
    private ToggleButton heatmap;

    @FXML
    private ToggleButton large;

    @FXML
    private FlowPane crops;

    @FXML
    private VBox details;

    public InspectorPane(InspectorViewModel model, ObservableValue<Boolean> shown) {
        Fxml.load(this, "inspector");
        waiting.textProperty().bind(model.waiting());
        body.opacityProperty().bind(model.waiting().map(reason -> reason.isEmpty() ? 1 : 0.55));
        model.report().subscribe(report -> {
            body.setVisible(report.isPresent());
            headline.setText("");
            report.ifPresent(this::show);
        });
        model.viewedWhile(shown);
    }

    private void show(Report report) {
        Account account = new Account(report);
        Inspection inspection = report.inspection();
        headline.setText(account.headline());
        summary.setText(account.summary());
        heatmap.setVisible(inspection.views().stream()
                .flatMap(view -> view.looks().stream())
                .anyMatch(look -> look.heatmap() != null));
        CropCanvas.Options options = new CropCanvas.Options(
                predicted.selectedProperty(),
                observed.selectedProperty(),
                fitted.selectedProperty(),
                heatmap.selectedProperty(),
                large.selectedProperty());
        crops.getChildren()
                .setAll(inspection.views().stream()
                        .map(view -> new ViewCard(inspection, view, report.side(), options))
                        .toList());
        details.getChildren().clear();
        TrackedHand result = inspection.result();
        if (result != null) {
            details.getChildren()
                    .addAll(
                            new Chart("Energy by iteration", account.energies(), true),
                            new AngleBars(result.hand()),
                            new Grid(account.times()),
                            new Grid(account.residuals(result.hand())));
        } else {
            details.getChildren().add(new Grid(account.times()));
        }
    }
}

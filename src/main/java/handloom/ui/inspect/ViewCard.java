package handloom.ui.inspect;

import handloom.evaluation.Table;
import handloom.hand.Side;
import handloom.tracking.Inspection;
import handloom.tracking.Inspection.Look;
import handloom.tracking.Inspection.ViewReport;
import handloom.tracking.TrackedHand;
import handloom.ui.common.Fxml;
import java.util.List;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.fxml.FXML;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** One camera's part in an inspection: each crop that the network got, and what became of the view. */
final class ViewCard extends VBox {
    @FXML
    private Label name;

    @FXML
    private Hyperlink next;

    @FXML
    private Label figures;

    @FXML
    private Label verdict;

    ViewCard(Inspection inspection, ViewReport view, Side side, CropCanvas.Options options) {
        Fxml.load(this, "view-card");
        List<Look> looks = view.looks();
        CropCanvas canvas = new CropCanvas(inspection, side, options);
        getChildren().add(1, canvas);
        prefWidthProperty().bind(canvas.prefWidthProperty());
        name.setText(view.camera().name());
        verdict.setText(
                (view.used() != null ? "Used: " : "Not used: ") + view.verdict().reason());
        verdict.getStyleClass().add(view.used() != null ? "text-muted" : "unused");
        next.setVisible(looks.size() > 1);
        if (looks.isEmpty()) {
            return;
        }
        IntegerProperty index = new SimpleIntegerProperty(view.used() != null ? looks.indexOf(view.used()) : 0);
        next.setOnAction(_ -> index.set((index.get() + 1) % looks.size()));
        index.subscribe(shown -> {
            Look look = looks.get(shown.intValue());
            TrackedHand result = inspection.result();
            canvas.show(look);
            next.setText("crop " + (shown.intValue() + 1) + "/" + looks.size());
            figures.setText("hand " + Table.number(look.observation().estimate().presence(), 2)
                    + (result == null
                            ? ""
                            : ", "
                                    + Table.number(
                                            Inspection.meanResidualPx(view.camera(), look.observation(), result.hand()),
                                            1)
                                    + " px"));
        });
    }
}

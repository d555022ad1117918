package handloom.ui.transfer;

import handloom.ui.common.Fxml;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** A row for each camera. */
final class PairingSheet extends VBox {
    @FXML
    private Label explanation;

    @FXML
    private GridPane table;

    @FXML
    private Label problem;

    @FXML
    private Button cancel;

    @FXML
    private Button apply;

    PairingSheet(PairingViewModel model, Runnable close) {
        Fxml.load(this, "pairing");
        explanation.setText(model.explanation());
        problem.textProperty().bind(model.problem());
        for (PairingViewModel.CameraRow row : model.rows()) {
            ChoiceBox<String> entry = new ChoiceBox<>();
            entry.setId("entry" + (table.getRowCount() - 1));
            entry.getItems().setAll(model.entries());
            entry.setPrefWidth(200);
            entry.valueProperty().bindBidirectional(row.entry());
            TextField offset = new TextField();
            offset.setId("offset" + (table.getRowCount() - 1));
            offset.setPrefColumnCount(5);
            offset.textProperty().bindBidirectional(row.offset());
            table.addRow(table.getRowCount(), new Label(row.camera()), entry, offset);
        }
        apply.setDisable(model.rows().isEmpty());
        cancel.setOnAction(_ -> close.run());
        apply.setOnAction(_ -> {
            if (model.apply()) {
                close.run();
            }
        });
    }
}

package handloom.ui.workbench;

import handloom.ui.common.Commands;
import handloom.ui.common.Fxml;
import handloom.ui.editing.HintViewModel;
import javafx.fxml.FXML;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/** Beside the menus: the current hand, the hint, and export. */
final class WorkbenchTools extends HBox {
    @FXML
    private Label hint;

    @FXML
    private Hyperlink detect;

    @FXML
    private Hyperlink otherHand;

    WorkbenchTools(HintViewModel hints, Commands commands) {
        Fxml.load(this, "workbench-tools", commands);
        hint.textProperty().bind(hints.hint().map(HintViewModel.Hint::text));
        detect.visibleProperty().bind(hints.hint().map(shown -> shown.offer() == HintViewModel.Offer.FIND_HANDS));
        otherHand.visibleProperty().bind(hints.hint().map(shown -> shown.offer() == HintViewModel.Offer.OTHER_HAND));
    }
}

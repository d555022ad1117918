package handloom.ui.shell;

import handloom.ui.common.Command;
import handloom.ui.common.Commands;
import handloom.ui.common.Fxml;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Every command that has a key, in the menus' own words, and what the mouse does. */
final class KeySheet extends VBox {
    private static final List<List<Commands.Heading>> COLUMNS = List.of(
            List.of(Commands.Heading.EDIT, Commands.Heading.ANALYSE),
            List.of(Commands.Heading.GO, Commands.Heading.TRACK),
            List.of(Commands.Heading.VIEW, Commands.Heading.FILE));

    @FXML
    private HBox columns;

    @FXML
    private Button done;

    KeySheet(Commands commands, Runnable close) {
        Fxml.load(this, "keys");
        done.setOnAction(_ -> close.run());
        for (List<Commands.Heading> headings : COLUMNS) {
            GridPane table = new GridPane();
            for (Commands.Heading heading : headings) {
                List<Command> keyed = commands.under(heading).stream()
                        .filter(command -> !command.keysText().isEmpty())
                        .toList();
                if (!keyed.isEmpty()) {
                    table.addRow(table.getRowCount(), label(heading.title(), "heading"));
                }
                keyed.forEach(command -> table.addRow(
                        table.getRowCount(), new Label(command.name()), label(command.keysText(), "keys")));
            }
            columns.getChildren().add(table);
        }
    }

    private static Label label(String text, String styleClass) {
        Label label = new Label(text);
        label.getStyleClass().add(styleClass);
        return label;
    }
}

package handloom.ui.common;

import handloom.evaluation.Table;
import java.util.List;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.text.TextAlignment;

/** A table of the kind that the command line prints. */
public final class Grid extends GridPane {
    public Grid(Table table) {
        getStyleClass().add("figures");
        add(cell(table.title(), "heading", 0), 0, 0, REMAINING, 1);
        // In two lines, so that eight columns fit a narrow pane.
        addCells(
                1,
                table.header().stream()
                        .map(name -> name.replaceFirst(" (\\S+)$", "\n$1"))
                        .toList(),
                "text-muted");
        for (int row = 0; row < table.rows().size(); row++) {
            addCells(row + 2, table.rows().get(row), "figure");
        }
    }

    private void addCells(int row, List<String> texts, String styleClass) {
        for (int column = 0; column < texts.size(); column++) {
            add(cell(texts.get(column), styleClass, column), column, row);
        }
    }

    private static Label cell(String text, String styleClass, int column) {
        Label label = new Label(text);
        label.getStyleClass().add(styleClass);
        label.setMinWidth(USE_PREF_SIZE);
        label.setTextAlignment(TextAlignment.RIGHT);
        setValignment(label, VPos.BOTTOM);
        setHalignment(label, column == 0 ? HPos.LEFT : HPos.RIGHT);
        return label;
    }
}

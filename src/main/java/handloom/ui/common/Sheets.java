package handloom.ui.common;

import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Dialogs, shown one at a time over the dimmed window. A layout for one has the style class {@code dialog-sheet}. */
public final class Sheets extends StackPane implements Prompts {
    public Sheets() {
        getStyleClass().add("sheets");
        setVisible(false);
        addEventHandler(KeyEvent.KEY_PRESSED, this::pressButton);
    }

    /** Enter and Esc are the workbench's keys too, so they must not travel on to the scene's accelerators. */
    private void pressButton(KeyEvent event) {
        if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.ESCAPE) {
            event.consume();
            getChildren().stream()
                    .flatMap(room -> ((ScrollPane) room).getContent().lookupAll(".button").stream())
                    .filter(node -> node instanceof Button button
                            && (event.getCode() == KeyCode.ENTER ? button.isDefaultButton() : button.isCancelButton()))
                    .findFirst()
                    .ifPresent(button -> ((Button) button).fire());
        }
    }

    /** In a window too small for it, the dialog scrolls. */
    public void show(Region sheet) {
        sheet.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        ScrollPane room = new ScrollPane(new StackPane(sheet));
        room.setFitToWidth(true);
        room.setFitToHeight(true);
        sheet.setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
        getChildren().setAll(room);
        setVisible(true);
        // The scroll pane takes its content into the scene only once it is styled.
        room.applyCss();
        sheet.requestFocus();
    }

    public void close() {
        getChildren().clear();
        setVisible(false);
    }

    @Override
    public void ask(String title, String explanation, Choice... choices) {
        show(new Question(title, explanation, choices));
    }

    private final class Question extends VBox {
        @FXML
        private Label title;

        @FXML
        private Label explanation;

        @FXML
        private HBox buttons;

        @FXML
        private Button cancel;

        Question(String titleText, String explanationText, Choice... choices) {
            Fxml.load(this, "question");
            title.setText(titleText);
            explanation.setText(explanationText);
            cancel.setOnAction(_ -> close());
            for (int i = choices.length - 1; i >= 0; i--) {
                Choice choice = choices[i];
                Button button = new Button(choice.text());
                button.setDefaultButton(i == 0);
                button.setOnAction(_ -> {
                    close();
                    choice.action().run();
                });
                buttons.getChildren().add(button);
            }
        }
    }
}

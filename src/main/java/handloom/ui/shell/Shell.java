package handloom.ui.shell;

import handloom.ui.common.Commands;
import handloom.ui.common.Fxml;
import handloom.ui.common.Messages;
import handloom.ui.common.Screen;
import handloom.ui.common.Sheets;
import handloom.ui.common.Theme;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuBar;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;

/** The frame round any {@link Screen}: menus, keys, the banner for warnings, the status bar and dialogs. */
public final class Shell extends StackPane {
    /** In a narrower window, as on a small screen at 200%, the tools get a row of their own and buttons lose their words. */
    private static final double NARROW_POINTS = 1200;

    private final Sheets sheets;
    private Commands commands = new Commands();
    private @Nullable Screen screen;

    @FXML
    private BorderPane frame;

    @FXML
    private BorderPane topBar;

    @FXML
    private MenuBar menus;

    @FXML
    private StackPane tools;

    @FXML
    private Node banner;

    @FXML
    private Label warning;

    @FXML
    private Button dismiss;

    @FXML
    private StatusBar statusBar;

    public Shell(Messages messages, Sheets sheets) {
        this.sheets = sheets;
        Fxml.load(this, "shell");
        Theme.dress(this);
        getChildren().add(sheets);
        widthProperty()
                .map(width -> width.doubleValue() > 0 && width.doubleValue() < NARROW_POINTS)
                .subscribe(narrow -> {
                    pseudoClassStateChanged(PseudoClass.getPseudoClass("narrow"), narrow);
                    topBar.getChildren().remove(tools);
                    (narrow ? topBar.bottomProperty() : topBar.centerProperty()).set(tools);
                });
        statusBar.textProperty().bind(messages.status());
        warning.textProperty().bind(messages.warning());
        banner.visibleProperty().bind(messages.warning().isNotEmpty());
        dismiss.setOnAction(_ -> messages.warning().set(""));
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (!sheets.isVisible()) {
                commands.dispatch(event);
            }
        });
        // A key that gets this far was meant for a dialog or a text field, not for a menu's accelerator.
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (commands.matching(event).isPresent()) {
                event.consume();
            }
        });
        sheets.visibleProperty().subscribe(shown -> {
            // The keyboard's focus stays in a dialog, and comes back after it.
            frame.setDisable(shown);
            if (!shown) {
                frame.requestFocus();
            }
        });
    }

    /** Shows a screen with the commands that it was built with, and disposes of the last. */
    public void show(Screen next, Commands itsCommands) {
        dispose();
        screen = next;
        commands = itsCommands;
        commands.group(Commands.Heading.HELP)
                .add("keySheet", "Keys and mouse", () -> sheets.show(new KeySheet(itsCommands, sheets::close)))
                .keys("F1");
        sheets.close();
        menus.getMenus().setAll(commands.menus());
        tools.getChildren().setAll(next.tools());
        frame.setCenter(next.content());
        statusBar.getRightItems().setAll(next.status());
        frame.requestFocus();
    }

    /** Lets go of the screen that is shown. */
    public void dispose() {
        if (screen != null) {
            screen.dispose();
        }
    }
}

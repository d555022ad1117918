package handloom.ui.start;

import handloom.ui.common.Commands;
import handloom.ui.common.Fxml;
import handloom.ui.common.Screen;
import java.nio.file.Path;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Shown while no session is open: the ways to open one, the sample, and recent sessions. */
public final class StartScreen extends StackPane implements Screen {
    @FXML
    private VBox recentList;

    @FXML
    private Label opening;

    public StartScreen(SessionOpener opener, RecentSessions recent, Commands commands) {
        Fxml.load(this, "start", commands);
        opening.visibleProperty().bind(opener.busy());
        recentList.setVisible(!recent.files().isEmpty());
        for (Path file : recent.files()) {
            Label folder = new Label(String.valueOf(file.getParent()));
            folder.getStyleClass().add("text-muted");
            folder.setMaxWidth(300);
            Button button = new Button(String.valueOf(file.getFileName()), folder);
            button.getStyleClass().addAll("flat", "recent");
            button.setMnemonicParsing(false);
            button.setOnAction(_ -> opener.open(file));
            recentList.getChildren().add(button);
        }
    }

    @Override
    public Node content() {
        return this;
    }
}

package handloom.ui.live;

import handloom.ui.common.Commands;
import handloom.ui.common.Theme;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.StageStyle;
import javafx.stage.Window;

/** The 3D hands over the whole screen, with the cameras small in a corner. It borrows both panes. */
final class DemoWindow extends Stage {
    private static final double INSET_SHARE = 0.3;

    DemoWindow(Window owner, Region hands, Region cameras, Commands commands) {
        super(StageStyle.UNDECORATED);
        Rectangle2D screen = javafx.stage.Screen.getScreensForRectangle(
                        owner.getX() + owner.getWidth() / 2, owner.getY() + owner.getHeight() / 2, 1, 1)
                .stream()
                .findFirst()
                .orElse(javafx.stage.Screen.getPrimary())
                .getBounds();
        StackPane inset = new StackPane(cameras);
        inset.setMaxSize(INSET_SHARE * screen.getHeight() * 4 / 3, INSET_SHARE * screen.getHeight());
        StackPane.setAlignment(inset, Pos.BOTTOM_LEFT);
        StackPane.setMargin(inset, new Insets(24));
        StackPane root = new StackPane(hands, inset);
        root.setId("demoView");
        Theme.dress(root);
        setScene(new Scene(root));
        initOwner(owner);
        setX(screen.getMinX());
        setY(screen.getMinY());
        setWidth(screen.getWidth());
        setHeight(screen.getHeight());
        setFullScreenExitKeyCombination(KeyCombination.NO_MATCH);
        setFullScreen(true);
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                close();
            } else {
                commands.dispatch(event);
            }
        });
    }
}

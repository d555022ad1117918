package handloom.ui.common;

import javafx.scene.Node;
import javafx.scene.layout.Region;

/** What fills the window. It adds its commands to those that it is built with. */
public interface Screen {
    Node content();

    /** Shown beside the menus. */
    default Node tools() {
        return new Region();
    }

    /** Shown at the right of the status bar. */
    default Node status() {
        return new Region();
    }

    /** The screen is no longer shown. */
    default void dispose() {}
}

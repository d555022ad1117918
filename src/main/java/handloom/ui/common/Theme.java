package handloom.ui.common;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.scene.Parent;

/** The look of every window. */
public final class Theme {
    private Theme() {}

    public static void use(boolean light) {
        Application.setUserAgentStylesheet((light ? new PrimerLight() : new PrimerDark()).getUserAgentStylesheet());
    }

    /** Gives the root of a window or dialog our stylesheet and colours. */
    public static void dress(Parent root) {
        root.getStylesheets().add(Fxml.resource("/handloom/ui/workbench.css").toExternalForm());
        root.getStyleClass().add("handloom");
        root.setStyle(Palette.asStyle());
    }
}

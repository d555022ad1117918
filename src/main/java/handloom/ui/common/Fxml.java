package handloom.ui.common;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Objects;
import javafx.fxml.FXMLLoader;
import javafx.scene.control.ButtonBase;

/** Loads the layouts in {@code fxml}. Each has an {@code fx:root}, whose object is also its controller. */
public final class Fxml {
    private Fxml() {}

    public static void load(Object view, String name) {
        load(view, name, new Commands());
    }

    /** Also ties each button to the command, if any, that has the button's {@code fx:id}. */
    public static void load(Object view, String name, Commands commands) {
        FXMLLoader loader = new FXMLLoader(resource("/fxml/" + name + ".fxml"));
        loader.setClassLoader(Fxml.class.getClassLoader());
        loader.setRoot(view);
        loader.setController(view);
        try {
            loader.load();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        loader.getNamespace().forEach((id, node) -> {
            if (node instanceof ButtonBase button) {
                commands.find(id).ifPresent(command -> command.drive(button));
            }
        });
    }

    static URL resource(String path) {
        return Objects.requireNonNull(Fxml.class.getResource(path), path);
    }
}

package handloom.ui.calibrate;

import handloom.BadInputException;
import handloom.Home;
import handloom.ui.common.Fields;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** What the two set-up dialogs share. */
final class Forms {
    private static final Path HOME = Home.ofUser();

    private Forms() {}

    static @Nullable Path optionalPath(StringProperty text) {
        return text.get().isBlank() ? null : Fields.path(text.get(), HOME);
    }

    static Path path(String what, StringProperty text) {
        if (text.get().isBlank()) {
            throw new BadInputException("Choose " + what + ".");
        }
        return Fields.path(text.get(), HOME);
    }

    /** Beside a recording and named after it, since a recording is never written to. */
    static Path beside(Path recording, String ending) {
        return recording.resolveSibling(recording.getFileName() + ending);
    }

    static Path inHome(String name) {
        return HOME.resolve(name);
    }

    static void tie(TextField field, StringProperty text, Button browse, Supplier<Optional<Path>> pick) {
        field.textProperty().bindBidirectional(text);
        browse.setOnAction(_ -> pick.get().ifPresent(path -> text.set(path.toString())));
    }
}

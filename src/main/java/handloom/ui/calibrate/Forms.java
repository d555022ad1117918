package handloom.ui.calibrate;

import handloom.BadInputException;
import handloom.formats.text.Numbers;
import handloom.ui.transfer.Fields;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.StringProperty;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/** What the two set-up dialogs share. */
final class Forms {
    private static final Path HOME = Path.of(System.getProperty("user.home"));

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

    /** Takes a decimal comma too. */
    static @Nullable Double optionalNumber(String name, StringProperty text) {
        double value = Numbers.parse(text.get().strip().replace(',', '.').replace('−', '-'));
        if (Double.isNaN(value) && !text.get().isBlank()) {
            throw new BadInputException(name + " must be a number, not “" + text.get() + "”.");
        }
        return Double.isNaN(value) ? null : value;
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
        browse.setOnAction(event -> pick.get().ifPresent(path -> text.set(path.toString())));
    }
}

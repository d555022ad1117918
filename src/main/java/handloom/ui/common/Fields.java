package handloom.ui.common;

import handloom.BadInputException;
import handloom.Home;
import handloom.formats.text.Numbers;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.Property;
import javafx.scene.control.ChoiceBox;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Reads what people type into dialogs. */
public final class Fields {
    private Fields() {}

    /** Throws a line that names the field. */
    public static long whole(String name, String text, long least, long most) {
        String digits = text.strip().replace('−', '-');
        if (!digits.matches("[-+]?\\d{1,18}") || Long.parseLong(digits) < least || Long.parseLong(digits) > most) {
            throw new BadInputException(
                    "%s must be a whole number from %s to %s, not “%s”.".formatted(name, least, most, text));
        }
        return Long.parseLong(digits);
    }

    /** Takes a decimal comma too. */
    public static @Nullable Double optionalNumber(String name, String text) {
        double value = Numbers.parse(text.strip().replace(',', '.').replace('−', '-'));
        if (Double.isNaN(value) && !text.isBlank()) {
            throw new BadInputException(name + " must be a number, not “" + text + "”.");
        }
        return Double.isNaN(value) ? null : value;
    }

    /** A relative path starts in the folder; {@code ~} is home, and quotes round a pasted path are dropped. */
    public static Path path(String text, Path folder) {
        String bare = text.strip().replaceAll("^\"(.*)\"$", "$1");
        if (bare.isEmpty()) {
            throw new BadInputException("Give a path.");
        }
        try {
            return bare.startsWith("~/")
                    ? Home.ofUser().resolve(bare.substring(2))
                    : folder.resolve(bare).normalize();
        } catch (InvalidPathException e) {
            throw new BadInputException("“" + bare + "” is not a path: " + e.getReason());
        }
    }

    /** Fills a choice box with named values, and ties it to the one chosen. */
    public static <T> void offer(ChoiceBox<T> box, List<T> values, Function<T, String> name, Property<T> chosen) {
        box.getItems().setAll(values);
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : name.apply(value);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("choices are not typed");
            }
        });
        box.valueProperty().bindBidirectional(chosen);
    }
}

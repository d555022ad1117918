package handloom.formats.text;

import handloom.BadInputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * One line of a table. Asking for a value that is not there throws one line that names the file, line and column.
 *
 * @param columns positions by name
 */
public record Row(Path file, int line, char separator, Map<String, Integer> columns, List<String> cells) {
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern SPACING = Pattern.compile("(?<=\\d)[\\h'’](?=\\d{3}(\\D|$))");
    private static final Set<String> EMPTY = Set.of("", "nan", "na", "n/a", "#n/a", "null", "none", "-");

    /** The cell without the spaces round it, or "" if the table has no such column. */
    public String text(String column) {
        int position = columns.getOrDefault(column, cells.size());
        return position < cells.size() ? cells.get(position) : "";
    }

    /** Whether the cell is blank or says that it has no value. */
    public boolean lacks(String column) {
        return EMPTY.contains(text(column).toLowerCase(Locale.ROOT));
    }

    /** Takes a decimal comma, a typeset minus and thousands separators as well. */
    public double number(String column) {
        double value = Numbers.parse(text(column));
        if (!Double.isNaN(value)) {
            return value;
        }
        String text = SPACING.matcher(text(column).replace('−', '-')).replaceAll("");
        if (separator != ';' && GROUPED.matcher(text).matches() && text.contains(",")) {
            throw ambiguous(column);
        }
        boolean decimalComma = text.lastIndexOf(',') > text.lastIndexOf('.');
        value = Numbers.parse(decimalComma ? text.replace(".", "").replace(',', '.') : text.replace(",", ""));
        if (Double.isNaN(value)) {
            throw problem(column, "is not a number");
        }
        return value;
    }

    /** A whole number, 0 or more. */
    public int count(String column) {
        if (GROUPED.matcher(text(column)).matches()) {
            throw ambiguous(column);
        }
        double value = number(column);
        if (value < 0 || value != (int) value) {
            throw problem(column, "is not a whole number from 0 up");
        }
        return (int) value;
    }

    /** The constant named by the cell, in any letter case and with spaces or hyphens for underscores. */
    public <E extends Enum<E>> E choice(String column, Class<E> type) {
        try {
            return Enum.valueOf(
                    type,
                    text(column).toUpperCase(Locale.ROOT).replace(' ', '_').replace('-', '_'));
        } catch (IllegalArgumentException _) {
            throw problem(
                    column,
                    "is none of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT));
        }
    }

    private BadInputException ambiguous(String column) {
        return problem(
                column, "could have decimals or thousands; save it with a decimal point and no thousands separator");
    }

    public BadInputException problem(String column, String cause) {
        return problem(column + " \"" + text(column) + "\" " + cause);
    }

    public BadInputException problem(String cause) {
        return new BadInputException(file, "line " + line + ": " + cause);
    }
}

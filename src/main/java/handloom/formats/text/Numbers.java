package handloom.formats.text;

import java.util.Arrays;
import java.util.stream.Collectors;
import tools.jackson.core.io.NumberInput;

/** Numbers as text, the same in every locale. */
public final class Numbers {
    private Numbers() {}

    /** The value of a finite number with a decimal point, or NaN for any other text. */
    public static double parse(String text) {
        // Java also reads hexadecimal, "Infinity" and type suffixes.
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < '0' || c > '9') && ".-+eE".indexOf(c) < 0) {
                return Double.NaN;
            }
        }
        try {
            double value = NumberInput.parseDouble(text, true);
            return Double.isFinite(value) ? value : Double.NaN;
        } catch (NumberFormatException _) {
            return Double.NaN;
        }
    }

    /** With a fixed count of decimals, one or more. Many times faster than a formatter, which large exports feel. */
    public static String fixed(double value, int decimals) {
        long unit = Math.powExact(10L, decimals);
        long units = Math.round(Math.abs(value) * unit);
        StringBuilder text = new StringBuilder(value < 0 && units > 0 ? "-" : "").append(units / unit);
        int point = text.length();
        // The leading 1 holds the fraction's zeros, and then makes way for the point.
        text.append(unit + units % unit).setCharAt(point, '.');
        return text.toString();
    }

    /** A list in brackets that keeps every digit, and that YAML 1.1 and TOML both read as numbers. */
    public static String list(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> Double.toString(value).replaceFirst("E(?=\\d)", "E+"))
                .collect(Collectors.joining(", ", "[", "]"));
    }
}

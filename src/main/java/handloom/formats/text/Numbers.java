package handloom.formats.text;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Numbers as text, the same in every locale. */
public final class Numbers {
    private static final Pattern PLAIN = Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");

    private Numbers() {}

    /** The value of a finite number with a decimal point, or NaN for any other text. */
    public static double parse(String text) {
        double value = PLAIN.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** With a fixed count of decimals, one or more. Many times faster than a formatter, which large exports feel. */
    public static String fixed(double value, int decimals) {
        String digits = Long.toString(Math.round(Math.abs(value) * Math.pow(10, decimals)));
        boolean negative = value < 0 && !digits.equals("0");
        StringBuilder text = new StringBuilder("0".repeat(Math.max(0, decimals + 1 - digits.length()))).append(digits);
        return text.insert(text.length() - decimals, '.')
                .insert(0, negative ? "-" : "")
                .toString();
    }

    /** A list in brackets that keeps every digit, and that YAML 1.1 and TOML both read as numbers. */
    public static String list(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> Double.toString(value).replaceFirst("E(?=\\d)", "E+"))
                .collect(Collectors.joining(", ", "[", "]"));
    }
}

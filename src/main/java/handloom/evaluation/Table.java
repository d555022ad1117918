package handloom.evaluation;

import handloom.formats.text.Numbers;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of text under a header, for a terminal, a page of the docs or a report. The first column names the row. */
public record Table(String title, List<String> header, List<List<String>> rows) {
    /** A dash where there was nothing to measure. */
    public static String number(double value, int decimals) {
        return Double.isFinite(value) ? Numbers.fixed(value, decimals) : "-";
    }

    public static String percent(double share) {
        return Double.isFinite(share) ? number(100 * share, 1) + "%" : "-";
    }

    public String text() {
        List<List<String>> all = Stream.concat(Stream.of(header), rows.stream()).toList();
        int[] widths = IntStream.range(0, header.size())
                .map(column -> all.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        StringBuilder text = new StringBuilder(title).append('\n');
        for (List<String> row : all) {
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                text.append("  ").append(column == 0 ? row.get(column) + padding : padding + row.get(column));
            }
            text.append('\n');
        }
        return text.toString();
    }

    public String markdown() {
        return Stream.concat(Stream.of(header, Collections.nCopies(header.size(), "---")), rows.stream())
                .map(row -> "| " + String.join(" | ", row) + " |\n")
                .collect(Collectors.joining("", "## " + title + "\n\n", ""));
    }

    String html() {
        return rows.stream()
                .map(row -> cells("td", row))
                .collect(Collectors.joining(
                        "", "<h2>" + Html.escape(title) + "</h2>\n<table>" + cells("th", header), "</table>\n"));
    }

    private static String cells(String tag, List<String> row) {
        return row.stream()
                .map(cell -> "<" + tag + ">" + Html.escape(cell) + "</" + tag + ">")
                .collect(Collectors.joining("", "<tr>", "</tr>\n"));
    }
}

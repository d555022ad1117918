package handloom.formats.text;

import handloom.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;

/** Reads tables as spreadsheets and people save them, a row at a time. */
public final class Tables {
    private static final String SEPARATORS = ",;\t|";
    private static final int MAX_TITLE_LINES = 50;
    private static final Pattern UNIT = Pattern.compile("[\\h_]*[(\\[]?(?<![a-z])(mm|px)[)\\]]?$");

    private static final Pattern UNIT_CELL = Pattern.compile("(?i)[(\\[]?(mm|px|s|-)?[)\\]]?");
    private static final Pattern FIRST_ROW = Pattern.compile("(?m)^\\h*+\"?[\\d.]++\"? *+([" + SEPARATORS + "])");
    private static final int MAX_TABLE_MB = 2048;
    private static final int MAX_HEADLESS_MB = 256;
    private static final int SPARE_COLUMNS = 8;

    private Tables() {}

    /** Finds the header under any title, and skips blank rows, comments, a row of our own units and repeats of the header. */
    public static void read(Path file, List<String> required, Consumer<Row> use) {
        try (BufferedReader reader = TextFiles.open(file, MAX_TABLE_MB)) {
            String line;
            for (int number = 1; number <= MAX_TITLE_LINES && (line = reader.readLine()) != null; number++) {
                for (int i = 0; i < SEPARATORS.length(); i++) {
                    char separator = SEPARATORS.charAt(i);
                    List<String> names = names(List.of(line.split(Pattern.quote(String.valueOf(separator)), -1)));
                    if (names.containsAll(required)) {
                        for (String name : required) {
                            if (names.indexOf(name) != names.lastIndexOf(name)) {
                                throw new BadInputException(file, "has two columns named " + name);
                            }
                        }
                        rows(reader, new Row(file, number, separator, positions(names), names), use);
                        return;
                    }
                }
            }
            throw new BadInputException(file, "has no header with the columns " + String.join(",", required));
        } catch (IOException | JacksonException e) {
            throw TextFiles.failure(file, e);
        }
    }

    /** For a format with fixed columns and no header. Lines above the first that begins with a number are passed over. */
    public static void readHeadless(Path file, List<String> columns, Consumer<Row> use) {
        String text = TextFiles.read(file, MAX_HEADLESS_MB);
        Matcher first = FIRST_ROW.matcher(text);
        if (first.find()) {
            List<String> names = new ArrayList<>(columns);
            names.addAll(Collections.nCopies(SPARE_COLUMNS, ""));
            int above = (int) text.substring(0, first.start()).lines().count();
            try {
                rows(
                        new StringReader(text.substring(first.start())),
                        new Row(file, above, first.group(1).charAt(0), positions(names), names),
                        use);
            } catch (JacksonException e) {
                throw TextFiles.failure(file, e);
            }
        }
    }

    private static Map<String, Integer> positions(List<String> names) {
        return names.stream().distinct().collect(Collectors.toMap(name -> name, names::indexOf));
    }

    private static void rows(Reader reader, Row header, Consumer<Row> use) {
        try (JsonParser parser = new CsvMapper()
                .reader(CsvSchema.emptySchema().withColumnSeparator(header.separator()))
                .createParser(reader)) {
            while (parser.nextToken() == JsonToken.START_ARRAY) {
                int line = header.line() + parser.currentLocation().getLineNr();
                List<String> cells = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    cells.add(trim(parser.getString()));
                }
                if (cells.stream().allMatch(String::isEmpty)
                        || cells.getFirst().startsWith("#")
                        || repeats(header, cells)
                        || (line == header.line() + 1 && cells.stream().allMatch(UNIT_CELL.asMatchPredicate()))) {
                    continue;
                }
                Row row = new Row(header.file(), line, header.separator(), header.columns(), cells);
                if (cells.stream().skip(header.cells().size()).anyMatch(cell -> !cell.isEmpty())) {
                    throw row.problem("has " + cells.size() + " cells under "
                            + header.cells().size() + " column names");
                }
                use.accept(row);
            }
        }
    }

    private static boolean repeats(Row header, List<String> cells) {
        return cells.getFirst().equalsIgnoreCase(header.cells().getFirst())
                && names(cells).equals(header.cells());
    }

    private static List<String> names(List<String> cells) {
        return cells.stream()
                .map(cell -> trim(cell.replace("\"", "").replace("#", "")).toLowerCase(Locale.ROOT))
                .map(name -> UNIT.matcher(name).replaceFirst(""))
                .toList();
    }

    private static String trim(String cell) {
        return cell.replace('\u00a0', ' ')
                .replace("\ufeff", "")
                .replace("\u200b", "")
                .strip();
    }
}

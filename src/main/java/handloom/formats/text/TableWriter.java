package handloom.formats.text;

import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes CSV that spreadsheets and scripts read alike. */
public final class TableWriter implements AutoCloseable {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private final CsvGenerator csv;

    public TableWriter(Path file, List<String> columns) throws IOException {
        csv = new CsvFactory()
                .createGenerator(Files.newBufferedWriter(file))
                .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING);
        row(columns);
    }

    /** A user's name as a cell: the apostrophe keeps a spreadsheet from running it as a formula. */
    public static String asText(String name) {
        return !name.isEmpty() && FORMULA_STARTS.indexOf(name.charAt(0)) >= 0 ? "'" + name : name;
    }

    public void row(List<String> cells) throws IOException {
        csv.writeArray(cells.toArray(String[]::new), 0, cells.size());
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }
}

package handloom.formats.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.dataformat.csv.CsvFactory;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/** Writes CSV that spreadsheets and scripts read alike. */
public final class TableWriter implements AutoCloseable {
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private final JsonGenerator csv;

    public TableWriter(Path file, List<String> columns) throws IOException {
        csv = CsvFactory.builder()
                .enable(CsvWriteFeature.STRICT_CHECK_FOR_QUOTING)
                .build()
                .createGenerator(ObjectWriteContext.empty(), Files.newBufferedWriter(file));
        row(columns);
    }

    /** A user's name as a cell: the apostrophe keeps a spreadsheet from running it as a formula. */
    public static String asText(String name) {
        return !name.isEmpty() && FORMULA_STARTS.indexOf(name.charAt(0)) >= 0 ? "'" + name : name;
    }

    public void row(List<String> cells) {
        csv.writeArray(cells.toArray(String[]::new), 0, cells.size());
    }

    @Override
    public void close() {
        csv.close();
    }
}

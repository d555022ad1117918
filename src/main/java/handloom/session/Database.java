package handloom.session;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** A connection to an SQLite file. It keeps a rollback journal, so that at rest the one file is the whole session. */
final class Database implements AutoCloseable {
    private static final int BUSY_TIMEOUT_MS = 20_000;

    /** Work that may fail in SQL. */
    interface Task {
        void run() throws SQLException;
    }

    /** Takes the rows of a query one at a time. */
    interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    Database(Path file, boolean create) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        if (!create) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        config.setBusyTimeout(BUSY_TIMEOUT_MS);
        config.setGetGeneratedKeys(false);
        connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    }

    /** Returns the number of rows changed. */
    int execute(String sql, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
        }
        // A statement that has failed cannot be used again.
        statements.remove(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        int changed = statement.executeUpdate();
        statements.put(sql, statement);
        return changed;
    }

    void query(String sql, RowReader reader) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql);
                ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                reader.read(rows);
            }
        }
    }

    /** The first column of the first row. */
    String text(String sql) throws SQLException {
        List<String> found = new ArrayList<>();
        query(sql, row -> found.add(row.getString(1)));
        if (found.isEmpty()) {
            throw new SQLException("no row for " + sql);
        }
        return found.getFirst();
    }

    /** All of it or nothing, and with no other writer in between. */
    void transaction(Task task) throws SQLException {
        execute("BEGIN");
        try {
            task.run();
            execute("COMMIT");
        } catch (SQLException | RuntimeException e) {
            try {
                execute("ROLLBACK");
            } catch (SQLException alreadyRolledBack) {
                e.addSuppressed(alreadyRolledBack);
            }
            throw e;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}

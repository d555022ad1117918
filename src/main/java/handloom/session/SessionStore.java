package handloom.session;

import handloom.BadInputException;
import handloom.Closing;
import handloom.geometry.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.json.JsonMapper;

/** A session's SQLite file. Each save is one transaction that writes what differs from the last. For one thread. */
final class SessionStore implements AutoCloseable {
    static final int VERSION = 1;

    /** "HndL", in the file's header. */
    private static final int APPLICATION_ID = 0x486e644c;

    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();
    private static final List<String> SCHEMA = List.of(
            "CREATE TABLE session (revision INTEGER NOT NULL, recording TEXT NOT NULL, active_run TEXT NOT NULL)",
            "CREATE TABLE edits (kind TEXT NOT NULL, hand TEXT, camera INTEGER, first INTEGER NOT NULL,"
                    + " last INTEGER NOT NULL, keypoint TEXT, x0 REAL, y0 REAL, x1 REAL, y1 REAL)",
            "CREATE INDEX edits_by_frame ON edits (kind, first)",
            "CREATE TABLE shapes (id INTEGER PRIMARY KEY, mm_per_unit REAL NOT NULL, scale REAL NOT NULL,"
                    + " proportions BLOB NOT NULL)",
            "CREATE TABLE runs (name TEXT PRIMARY KEY, position INTEGER NOT NULL, settings TEXT NOT NULL,"
                    + " shape INTEGER NOT NULL, stage TEXT NOT NULL, imported INTEGER NOT NULL)",
            "CREATE TABLE tracks (run TEXT NOT NULL, hand TEXT NOT NULL, layer TEXT NOT NULL, first INTEGER NOT NULL,"
                    + " poses BLOB NOT NULL, PRIMARY KEY (run, hand, layer, first))",
            "CREATE TABLE backlog (run TEXT NOT NULL, hand TEXT NOT NULL, work TEXT NOT NULL, spans BLOB NOT NULL,"
                    + " PRIMARY KEY (run, hand, work))");

    private final Path file;
    private final Database database;
    private final @Nullable WriterLock lock;
    private final RunTables runTables;
    private @Nullable State saved;
    private long revision;

    private SessionStore(Path file, Database database, @Nullable WriterLock lock) {
        this.file = file;
        this.database = database;
        this.lock = lock;
        runTables = new RunTables(database);
    }

    /** Writes the file under another name first, so that no half-made session is ever found. */
    static SessionStore create(Path file, Provenance provenance, State state) {
        return Closing.onFailure(WriterLock.acquire(file), lock -> {
            if (SessionFiles.exists(file)) {
                throw new BadInputException(file, "exists already");
            }
            Path draft = file.resolveSibling("." + file.getFileName() + ".new");
            try {
                Files.deleteIfExists(draft);
                try (Database database = new Database(draft, true)) {
                    database.transaction(() -> {
                        database.execute("PRAGMA application_id = " + APPLICATION_ID);
                        database.execute("PRAGMA user_version = " + VERSION);
                        for (String statement : SCHEMA) {
                            database.execute(statement);
                        }
                        database.execute("INSERT INTO session VALUES (0, ?, ?)", json(provenance), state.active());
                        new RunTables(database).write(List.of(), state.runs());
                    });
                }
                // The journal of a deleted namesake would be played back into this file.
                Files.deleteIfExists(file.resolveSibling(file.getFileName() + "-journal"));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (SQLException | IOException e) {
                draft.toFile().delete();
                throw unwritable(file, e);
            }
            return new SessionStore(file, checked(file), lock);
        });
    }

    static SessionStore forWriting(Path file) {
        forReading(file).close();
        if (!Files.isWritable(file)) {
            throw new BadInputException(file, "is read-only");
        }
        return Closing.onFailure(WriterLock.acquire(file), lock -> new SessionStore(file, checked(file), lock));
    }

    static SessionStore forReading(Path file) {
        return new SessionStore(file, checked(file), null);
    }

    static boolean isDatabase(Path file) {
        try (Database database = new Database(file, false)) {
            return !database.text("PRAGMA page_count").equals("0");
        } catch (SQLException _) {
            return false;
        }
    }

    private static Database checked(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(file, Files.exists(file) ? "is not a Handloom session" : "no such file");
        }
        try {
            return Closing.onFailure(new Database(file, false), database -> {
                check(file, database);
                return database;
            });
        } catch (SQLException e) {
            throw unreadable(file, e);
        }
    }

    private static void check(Path file, Database database) {
        try {
            if (Integer.parseInt(database.text("PRAGMA application_id")) != APPLICATION_ID) {
                throw new BadInputException(file, "is not a Handloom session");
            }
            int version = Integer.parseInt(database.text("PRAGMA user_version"));
            if (version > VERSION) {
                throw new BadInputException(
                        file, "was made by a newer Handloom (format " + version + "; this one reads " + VERSION + ")");
            }
            // Views and triggers are programs, so a file with anything but our own tables is not used.
            Set<String> schema = new HashSet<>();
            database.query("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL", row -> schema.add(row.getString(1)));
            if (!schema.equals(Set.copyOf(SCHEMA))) {
                throw new BadInputException(file, "is damaged: it has other tables than a session");
            }
        } catch (SQLException e) {
            throw unreadable(file, e);
        }
    }

    Provenance provenance() {
        try {
            Provenance provenance = parse(database.text("SELECT recording FROM session"), Provenance.class);
            provenance.source(file);
            provenance.changeTo(provenance, file);
            return provenance;
        } catch (SQLException | RuntimeException e) {
            throw unreadable(file, e);
        }
    }

    State load(Rig rig, int frameCount) {
        try {
            database.transaction(() -> {
                revision = Long.parseLong(database.text("SELECT revision FROM session"));
                String active = database.text("SELECT active_run FROM session");
                saved = new State(EditTable.read(database, rig, frameCount), runTables.read(frameCount), active)
                        .activating(active);
            });
            return Objects.requireNonNull(saved);
        } catch (SQLException | RuntimeException e) {
            throw unreadable(file, e);
        }
    }

    void save(State state) {
        save(state, null);
    }

    /** After {@link #load}. If it fails, the file is as it was. */
    void save(State state, @Nullable Provenance provenance) {
        State before = Objects.requireNonNull(saved);
        if (state.equals(before) && (provenance == null || provenance.equals(provenance()))) {
            return;
        }
        try {
            database.transaction(() -> {
                String claim = "UPDATE session SET revision = revision + 1, active_run = ? WHERE revision = ?";
                if (database.execute(claim, state.active(), revision) != 1) {
                    throw new BadInputException(file, "was changed by another program; open it again");
                }
                if (provenance != null) {
                    database.execute("UPDATE session SET recording = ?", json(provenance));
                }
                EditTable.write(database, before.edits(), state.edits());
                runTables.write(before.runs(), state.runs());
            });
        } catch (SQLException e) {
            runTables.forgetShapes();
            throw unwritable(file, e);
        }
        revision++;
        saved = state;
    }

    static String json(Object value) {
        return JSON.writeValueAsString(value);
    }

    static <T> T parse(String json, Class<T> type) {
        try {
            return JSON.readValue(json, type);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        }
    }

    private static BadInputException unreadable(Path file, Exception e) {
        String cause = switch (code(e)) {
            case SQLITE_NOTADB -> "is not a Handloom session";
            case SQLITE_CANTOPEN, SQLITE_PERM -> "cannot be read";
            case SQLITE_BUSY -> "is locked by another program";
            case SQLITE_READONLY ->
                "needs recovering after a crash; copy it with its -journal file to a writable folder";
            default -> "is damaged (" + e.getMessage() + ")";
        };
        return new BadInputException(file, cause, e);
    }

    private static BadInputException unwritable(Path file, Exception e) {
        String cause = switch (code(e)) {
            case SQLITE_FULL -> "the disk is full";
            case SQLITE_READONLY, SQLITE_CANTOPEN, SQLITE_PERM -> "it is read-only or has been moved";
            case SQLITE_BUSY -> "another program has locked it";
            case SQLITE_IOERR -> "the disk is full or failing";
            default -> String.valueOf(e.getMessage());
        };
        return new BadInputException(file, "cannot be saved: " + cause, e);
    }

    private static SQLiteErrorCode code(Exception e) {
        return e instanceof SQLException sql
                ? SQLiteErrorCode.getErrorCode(sql.getErrorCode() & 0xff)
                : SQLiteErrorCode.UNKNOWN_ERROR;
    }

    @Override
    public void close() {
        try (lock) {
            database.close();
        } catch (SQLException e) {
            throw unwritable(file, e);
        }
    }
}

package handloom.session;

import handloom.Home;
import handloom.recording.RecordingSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;

/** Session files, without opening them for work. */
public final class SessionFiles {
    public static final String EXTENSION = ".handloom";

    private SessionFiles() {}

    /** Whether a path is meant as a session rather than a recording: by its name, or as any SQLite file. */
    public static boolean isSession(Path path) {
        return Files.isRegularFile(path)
                && (path.toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION) || SessionStore.isDatabase(path));
    }

    /** Whether there is anything in the place of a session yet. */
    public static boolean exists(Path file) {
        return Files.exists(file)
                && !(Files.isRegularFile(file) && file.toFile().length() == 0);
    }

    /** A session's recording, which may no longer be there. */
    public static RecordingSource source(Path file) {
        try (SessionStore store = SessionStore.forReading(file)) {
            return store.provenance().source(file);
        }
    }

    /** The same recording at another place; a calibration that lay inside it moves along. */
    public static RecordingSource movedTo(RecordingSource source, Path path) {
        Path calibration = source.calibration();
        if (calibration != null && calibration.startsWith(source.path())) {
            calibration = path.resolve(source.path().relativize(calibration));
        }
        return new RecordingSource(path, calibration, source.cameras(), source.pairing(), source.frameOffsets());
    }

    /** Beside the recording; in the user's own folder for a sample, or where nothing can be written. */
    public static Path defaultFor(Path recording) {
        Path full = recording.toAbsolutePath().normalize();
        String name = Objects.toString(full.getFileName(), "recording");
        Path beside = full.resolveSibling(name + EXTENSION);
        Path folder = full.getParent();
        boolean writable =
                folder != null && Files.isWritable(folder) && !full.startsWith(Home.resolve("sample-sessions"));
        if (writable) {
            return beside;
        }
        String unique = name + "-" + HexFormat.of().toHexDigits(full.toString().hashCode());
        return Home.store().resolve("sessions").resolve(unique + EXTENSION);
    }
}

package handloom.ui.common;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Properties;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** What the window remembers between runs. None of it is work, so a file that can't be read or written is let go. */
public final class Settings {
    private static final String VERSION = "1";
    private static final System.Logger LOG = System.getLogger(Settings.class.getName());

    private final Properties values = new Properties();
    private final Path file;

    /** Reads the file, if it is there and of this version. */
    public Settings(Path file) {
        this.file = file;
        try (Reader reader = Files.newBufferedReader(file)) {
            values.load(reader);
        } catch (IOException | IllegalArgumentException _) {
            values.clear();
        }
        if (!VERSION.equals(values.getProperty("version"))) {
            values.clear();
            values.setProperty("version", VERSION);
        }
    }

    public String text(String key, String fallback) {
        return values.getProperty(key, fallback);
    }

    public double number(String key, double fallback) {
        try {
            double value = Double.parseDouble(text(key, ""));
            return Double.isFinite(value) ? value : fallback;
        } catch (NumberFormatException _) {
            return fallback;
        }
    }

    public void put(String key, Object value) {
        values.setProperty(key, value.toString());
    }

    /** A switch that starts as it was left. */
    public BooleanProperty flag(String key, boolean fallback) {
        BooleanProperty flag = new SimpleBooleanProperty(Boolean.parseBoolean(text(key, String.valueOf(fallback))));
        flag.subscribe((_, after) -> put(key, after));
        return flag;
    }

    /** Sets the property as it was left, and follows it from now on. */
    public void remember(String key, DoubleProperty property) {
        property.set(number(key, property.get()));
        property.subscribe((_, after) -> put(key, after));
    }

    public synchronized void save() {
        try {
            StringWriter text = new StringWriter();
            values.store(text, null);
            Path folder = Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
            Path draft = Files.writeString(Files.createTempFile(folder, ".settings", ".tmp"), text.toString());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "The window's layout was not saved: " + e);
        }
    }
}

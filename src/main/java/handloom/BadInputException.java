package handloom;

import java.nio.file.Path;

/** A fault in what the user gave. Its message is one line that names the file and the cause. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(oneLine(message));
    }

    public BadInputException(Path file, String cause) {
        this(file + ": " + cause);
    }

    public BadInputException(Path file, String cause, Throwable origin) {
        super(oneLine(file + ": " + cause), origin);
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\s*\\R\\s*", " ").strip();
    }
}

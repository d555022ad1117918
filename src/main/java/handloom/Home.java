package handloom;

import java.nio.file.Path;

/** The program's folders. */
public final class Home {
    private Home() {}

    /** The user's own folder. */
    public static Path ofUser() {
        return Path.of(System.getProperty("user.home"));
    }

    /** Where settings, indexes, and sessions with no better place are kept. */
    public static Path store() {
        return ofUser().resolve(".handloom");
    }

    /** In the folder that holds {@code models} and {@code sample-sessions}; the launcher names it. */
    public static Path resolve(String relative) {
        return Path.of(System.getProperty("handloom.home", "."))
                .toAbsolutePath()
                .normalize()
                .resolve(relative);
    }
}

package handloom;

import java.nio.file.Path;

/** The folder that holds {@code models} and {@code sample-sessions}; the launcher names it. */
public final class Home {
    private Home() {}

    public static Path resolve(String relative) {
        return Path.of(System.getProperty("handloom.home", "."))
                .toAbsolutePath()
                .normalize()
                .resolve(relative);
    }
}

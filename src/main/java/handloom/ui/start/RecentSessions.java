package handloom.ui.start;

import handloom.ui.common.Settings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sessions opened lately, and which session each recording had. */
public record RecentSessions(Settings settings) {
    private static final int MOST = 7;

    /** The latest first. */
    List<Path> files() {
        return settings.text("recent", "")
                .lines()
                .flatMap(line -> parse(line).stream())
                .toList();
    }

    /** The session last used with a recording, which need not be in the default place. */
    Optional<Path> sessionOf(Path recording) {
        return parse(settings.text("session." + recording, ""))
                .filter(session -> settings.text("recording." + session, "").equals(recording.toString()));
    }

    /** Writes to the disk. */
    void note(Path session, Path recording) {
        settings.put("session." + recording, session);
        settings.put("recording." + session, recording);
        settings.put(
                "recent",
                Stream.concat(Stream.of(session), files().stream())
                        .distinct()
                        .limit(MOST)
                        .map(Path::toString)
                        .collect(Collectors.joining("\n")));
        settings.save();
    }

    private static Optional<Path> parse(String text) {
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(Path.of(text));
        } catch (InvalidPathException _) {
            return Optional.empty();
        }
    }
}

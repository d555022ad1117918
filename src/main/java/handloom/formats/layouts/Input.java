package handloom.formats.layouts;

import handloom.recording.FileRecording;
import handloom.recording.Footage;
import java.util.function.Supplier;

/**
 * One camera of a recording, named but not yet opened.
 *
 * @param feed opens it, which reads through a video once
 */
public record Input(String name, Supplier<FileRecording.Feed> feed) {
    /** On the clock of its timestamp file, if it has one. */
    static Input timed(String name, Supplier<FileRecording.Feed> untimed) {
        return new Input(name, () -> {
            FileRecording.Feed feed = untimed.get();
            Footage footage = feed.footage();
            return new FileRecording.Feed(
                    footage,
                    null,
                    Timestamps.of(footage.path(), name, footage.count()).orElse(feed.clock()));
        });
    }
}

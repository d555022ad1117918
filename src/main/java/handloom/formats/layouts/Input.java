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
    static Input whole(String name, Supplier<Footage> footage) {
        return new Input(name, () -> new FileRecording.Feed(footage.get(), null));
    }
}

package handloom.formats.layouts;

import handloom.formats.rigs.Calibration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a recording lies on disk.
 *
 * @param calibration null for one camera on an assumed lens
 */
public record Layout(
        Path path, List<Input> inputs, @Nullable Calibration calibration) {
    public List<String> names() {
        return inputs.stream().map(Input::name).toList();
    }

    /** Whether the user pointed at one camera's video or image folder, which may be one of many in its calibration. */
    public boolean isOneCamera() {
        return inputs.size() == 1
                && (!Files.isDirectory(path) || path.endsWith(inputs.get(0).name()));
    }
}

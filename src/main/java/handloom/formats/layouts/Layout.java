package handloom.formats.layouts;

import handloom.formats.rigs.Calibration;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a recording lies on disk.
 *
 * @param calibration null for assumed lenses
 * @param lone whether the user pointed at one camera's video or folder, which may be one of many in its calibration
 * @param continuous false for unrelated stills
 */
public record Layout(
        Path path, List<Input> inputs, @Nullable Calibration calibration, boolean lone, boolean continuous) {
    Layout(Path path, List<Input> inputs, @Nullable Calibration calibration) {
        this(path, inputs, calibration, false, true);
    }

    public List<String> names() {
        return inputs.stream().map(Input::name).toList();
    }
}

package handloom.recording;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to open the same recording again.
 *
 * @param calibration null for the one found in the recording
 * @param cameras the names of the cameras to use; empty for all
 * @param pairing calibration entries by camera name, where the user chose them
 * @param frameOffsets by camera name: frame N of the recording is that camera's picture N + offset
 */
public record RecordingSource(
        Path path,
        @Nullable Path calibration,
        List<String> cameras,
        Map<String, String> pairing,
        Map<String, Integer> frameOffsets) {
    public static RecordingSource of(Path path) {
        return of(path, null);
    }

    public static RecordingSource of(Path path, @Nullable Path calibration) {
        return new RecordingSource(path, calibration, List.of(), Map.of(), Map.of());
    }
}

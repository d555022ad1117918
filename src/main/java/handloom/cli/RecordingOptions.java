package handloom.cli;

import handloom.recording.RecordingSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to open a recording. What is not given stays as the session has it. */
final class RecordingOptions {
    @Option(names = "--cameras", split = ",", paramLabel = "NAME", description = "Use only these cameras.")
    private List<String> cameras = new ArrayList<>();

    @Option(names = "--calibration", paramLabel = "FILE", description = "Instead of the one in the recording.")
    private @Nullable Path calibration;

    @Option(
            names = "--pair",
            split = ",",
            paramLabel = "CAMERA=ENTRY",
            description = "Which calibration entry each camera has.")
    private Map<String, String> pairing = new LinkedHashMap<>();

    @Option(
            names = "--offset",
            split = ",",
            paramLabel = "CAMERA=N",
            description = "Frame 0 is this camera's picture N.")
    private Map<String, Integer> offsets = new LinkedHashMap<>();

    RecordingSource applyTo(RecordingSource source) {
        return new RecordingSource(
                source.path(),
                calibration == null ? source.calibration() : calibration,
                cameras.isEmpty()
                        ? source.cameras()
                        : cameras.stream().map(String::strip).toList(),
                pairing.isEmpty() ? source.pairing() : pairing,
                offsets.isEmpty() ? source.frameOffsets() : offsets);
    }
}

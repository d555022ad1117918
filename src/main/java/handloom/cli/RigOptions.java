package handloom.cli;

import handloom.BadInputException;
import handloom.inference.ModelPack;
import handloom.recording.RecordingSource;
import handloom.session.PackTrackers;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the commands that place cameras share. */
final class RigOptions {
    @Option(names = "--cameras", split = ",", paramLabel = "NAME", description = "Use only these cameras.")
    private List<String> cameras = new ArrayList<>();

    @Option(
            names = "--calibration",
            paramLabel = "FILE",
            description = "The lenses, instead of those in the recording.")
    private @Nullable Path calibration;

    @Option(names = "--models", paramLabel = "NAME|DIR", description = "The model pack that finds hands.")
    private String models = TrackerSettings.DEFAULT.models();

    @Option(names = "--views", description = "List the error of every view, not only of the worst.")
    private boolean everyView;

    RecordingSource source(Path path) {
        return new RecordingSource(
                path, calibration, cameras.stream().map(String::strip).toList(), Map.of(), Map.of());
    }

    @Nullable
    Path calibration() {
        return calibration;
    }

    ModelPack pack(PackTrackers packs) {
        return packs.pack(models);
    }

    boolean everyView() {
        return everyView;
    }

    /** Names the file in a refusal from a solver, which knows of none. */
    static <T> T about(Path path, Supplier<T> solver) {
        try {
            return solver.get();
        } catch (BadInputException e) {
            throw new BadInputException(path, String.valueOf(e.getMessage()), e);
        }
    }
}

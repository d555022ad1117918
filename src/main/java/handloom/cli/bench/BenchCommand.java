package handloom.cli.bench;

import handloom.BadInputException;
import handloom.Home;
import handloom.hand.Side;
import handloom.recording.RecordingSource;
import handloom.session.Snapshot;
import handloom.tracking.Preset;
import handloom.tracking.TrackerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "bench", description = "Times each stage of the tracker and each feature of a session.")
public final class BenchCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "0..1", paramLabel = "RECORDING", description = "The default is the sample.")
    private Path recording = Home.resolve("sample-sessions/headset");

    @Option(
            names = "--frames",
            paramLabel = "N",
            description =
                    "Time the features on a session of this length, made by repeating the recording and its tracks.")
    private @Nullable Integer frames;

    @Option(names = "--preset", paramLabel = "accurate|live")
    private Preset preset = TrackerSettings.DEFAULT.preset();

    @Option(names = "--models", paramLabel = "NAME|DIR")
    private String models = TrackerSettings.DEFAULT.models();

    @Override
    public Integer call() throws IOException {
        if (frames != null && frames < 1) {
            throw new BadInputException("--frames must be at least 1, not " + frames);
        }
        RecordingSource source = RecordingSource.of(recording);
        Timings timings = new Timings(spec.commandLine().getOut());
        Path folder = Files.createTempDirectory("handloom-bench");
        try {
            Snapshot tracks = TrackingBench.run(
                    source, TrackerSettings.DEFAULT.with(preset).withModels(models), folder, timings);
            if (Arrays.stream(Side.values())
                    .allMatch(side -> tracks.trackedFrames(side).size() == 0)) {
                throw new BadInputException(recording, "shows no hand, so there is nothing to edit or export");
            }
            new FeatureBench(source, tracks, Objects.requireNonNullElse(frames, tracks.frameCount()), folder, timings)
                    .run();
            CalibrationBench.run(source, tracks, timings);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
        return 0;
    }
}

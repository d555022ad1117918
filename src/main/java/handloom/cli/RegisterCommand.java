package handloom.cli;

import handloom.calibration.Fingertips;
import handloom.calibration.Lenses;
import handloom.calibration.Registration;
import handloom.calibration.SensorTrack;
import handloom.formats.Keypoints2d;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.PackTrackers;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "register", description = "Labels a recording with the hands that another sensor measured.")
final class RegisterCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "RECORDING", description = "A recording whose lenses are known.")
    private Path path;

    @Option(
            names = "--sensor",
            required = true,
            paramLabel = "FILE",
            description = "A keypoints3d table in the sensor's own frame.")
    private Path table;

    @Option(
            names = "--rate",
            paramLabel = "HZ",
            description = "The table's frames a second, unless it has a time column.")
    private @Nullable Double rate;

    @Option(
            names = "--clicks",
            paramLabel = "FILE",
            description = "Fingertips as a keypoints2d table; without it, the tracker finds them.")
    private @Nullable Path clicks;

    @Option(
            names = "--offset",
            paramLabel = "SECONDS",
            description = "The sensor's time at the first frame; found if not given.")
    private @Nullable Double offset;

    @Option(
            names = "--session",
            required = true,
            paramLabel = "FILE",
            description = "The new session; the cameras' poses go beside it.")
    private Path file;

    @Mixin
    private RigOptions options;

    @Override
    public void run() {
        SensorTrack sensor = SensorTrack.read(table, rate);
        RecordingSource source = options.source(path);
        try (Recording recording = Lenses.open(source);
                PackTrackers packs = new PackTrackers()) {
            Registration.checkFree(file, recording.rig().cameras());
            List<Keypoints2d.Point> fingertips = clicks != null
                    ? Fingertips.read(clicks, recording)
                    : Fingertips.tracked(
                            recording,
                            options.pack(packs),
                            SolutionText.progress(spec.commandLine().getErr()),
                            () -> false);
            Registration registration = RigOptions.about(
                    Objects.requireNonNullElse(clicks, table),
                    () -> Registration.solve(recording, sensor, fingertips, offset));
            int labelled = registration.save(recording, source, file);
            PrintWriter out = spec.commandLine().getOut();
            SolutionText.print(registration.solution(), options.everyView(), out);
            out.printf(
                            Locale.ROOT,
                            "Time offset: %.3f s%n%d of %d frames labelled, saved in %s and %s%n",
                            registration.offsetSeconds(),
                            labelled,
                            recording.frameCount(),
                            file,
                            Registration.calibrationFor(file, recording.rig().cameras()))
                    .flush();
        }
    }
}

package handloom.cli;

import handloom.BadInputException;
import handloom.evaluation.Table;
import handloom.formats.labels.ExportFormat;
import handloom.formats.labels.ExportOptions;
import handloom.formats.labels.Exports;
import handloom.formats.layouts.RecordingTree;
import handloom.hand.Side;
import handloom.recording.RecordingSource;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.session.SessionFiles;
import handloom.session.Snapshot;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "batch",
        description = {
            "Tracks and exports every recording under some folders.",
            "Skips finished ones, resumes others, and carries on past bad ones. In a Slurm job array, each task takes its share."
        })
final class BatchCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Folders to search, or recordings.")
    private List<Path> roots = new ArrayList<>();

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Gets the sessions and exports, in the same tree.")
    private Path out;

    @Option(
            names = "--format",
            split = ",",
            defaultValue = "keypoints3d",
            paramLabel = "FORMAT",
            description = "What to export (default: keypoints3d).")
    private List<String> formatNames = new ArrayList<>();

    @Mixin
    private TrackingOptions options;

    @Override
    public Integer call() {
        List<ExportFormat> formats =
                formatNames.stream().map(ExportCommand::format).toList();
        Map<String, Path> recordings = recordings();
        List<String> share = ArrayShare.of(System.getenv()).of(List.copyOf(recordings.keySet()));
        PrintWriter err = spec.commandLine().getErr();
        List<List<String>> rows = new ArrayList<>();
        int exit = ExitCode.OK;
        try (PackTrackers trackers = new PackTrackers()) {
            for (String name : share) {
                err.println("[" + (rows.size() + 1) + " of " + share.size() + "] " + name);
                try {
                    rows.add(process(
                            name,
                            Objects.requireNonNull(recordings.get(name)),
                            formats,
                            new TrackJob(options, trackers, err)));
                } catch (RuntimeException e) {
                    // A bad pack would fail every recording, so it ends the batch.
                    trackers.pack(options.likelyModels());
                    boolean badInput = e instanceof BadInputException;
                    err.println("handloom: " + (badInput ? e.getMessage() : name + ": " + e));
                    rows.add(List.of(name, "failed", "-", "-", "-"));
                    exit = badInput && exit != ExitCode.SOFTWARE ? ExitCode.USAGE : ExitCode.SOFTWARE;
                }
                err.flush();
            }
        }
        spec.commandLine()
                .getOut()
                .print(new Table("Recordings", List.of("name", "result", "frames", "left hand", "right hand"), rows)
                        .text());
        spec.commandLine().getOut().flush();
        return exit;
    }

    /** By their paths below the output folder. */
    private Map<String, Path> recordings() {
        Map<String, Path> recordings = new LinkedHashMap<>();
        Path skipped = out.toAbsolutePath().normalize();
        for (Path typed : roots) {
            if (!Files.exists(typed)) {
                throw new BadInputException(typed, "no such file or folder");
            }
            Path root = typed.toAbsolutePath().normalize();
            if (root.startsWith(skipped)) {
                throw new BadInputException(
                        out, "holds the recordings themselves; choose a folder of its own for --out");
            }
            for (Path path : RecordingTree.find(
                    root, skipped, options.applyTo(RecordingSource.of(root)).calibration() != null)) {
                Path base = roots.size() == 1 && !path.equals(root)
                        ? root
                        : Objects.requireNonNullElse(root.getParent(), root);
                Path earlier = recordings.put(base.relativize(path).toString(), path);
                if (earlier != null && !earlier.equals(path)) {
                    throw new BadInputException(
                            path, "has the same name as " + earlier + "; name a folder that holds both");
                }
            }
        }
        if (recordings.isEmpty()) {
            throw new BadInputException(roots.getFirst(), "holds no recordings");
        }
        return recordings;
    }

    private List<String> process(String name, Path recording, List<ExportFormat> formats, TrackJob job) {
        Path file = out.resolve(name + SessionFiles.EXTENSION);
        boolean known = SessionFiles.exists(file);
        try (Session session = job.run(recording, file, List.of()).session()) {
            Snapshot snapshot = session.snapshot();
            boolean wrote = false;
            for (ExportFormat format : formats) {
                Path export = out.resolve(name + "." + format.fileName());
                if (export.toFile().lastModified() < file.toFile().lastModified()) {
                    Exports.write(
                            session.recording(),
                            snapshot,
                            format,
                            ExportOptions.DEFAULT.overwriting(),
                            export,
                            new ProgressLine(spec.commandLine().getErr()));
                    wrote = true;
                }
            }
            Function<Side, String> tracked =
                    side -> Table.percent((double) snapshot.trackedFrames(side).size() / snapshot.frameCount());
            String done = known ? "resumed" : "tracked";
            return List.of(
                    name,
                    wrote ? done : "skipped",
                    "" + snapshot.frameCount(),
                    tracked.apply(Side.LEFT),
                    tracked.apply(Side.RIGHT));
        }
    }
}

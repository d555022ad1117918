package handloom.cli;

import handloom.BadInputException;
import handloom.evaluation.PaperTables;
import handloom.evaluation.Sequence;
import handloom.evaluation.Table;
import handloom.evaluation.Trials;
import handloom.formats.Recordings;
import handloom.formats.Truth;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Names;
import handloom.formats.text.Staging;
import handloom.formats.text.TextFiles;
import handloom.inference.ModelPack;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Edit;
import handloom.session.PackTrackers;
import handloom.synthetic.MotionKind;
import handloom.synthetic.Performance;
import handloom.synthetic.Replay;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "tables", description = "Measures our versions of the MEgATrack paper's Tables 1 to 3.")
final class TablesCommand implements Runnable {

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DATA", description = "A folder with mhp-colour, mhp-fisheye and umetrack/labels.")
    private Path data;

    @Option(names = "--out", required = true, paramLabel = "FILE.md", description = "The page to write.")
    private Path out;

    @Option(
            names = "--frames",
            defaultValue = "120",
            paramLabel = "N",
            description = "The length of the rendered sequences and of Table 2's (default: 120).")
    private int frames;

    @Option(names = "--real-frames", paramLabel = "N", description = "Shorten the real sequences, for a quick try.")
    private int realFrames = Integer.MAX_VALUE;

    @Option(
            names = "--models",
            split = ",",
            paramLabel = "NAME|DIR",
            description = "The packs to measure (default: all built in).")
    private List<String> packs = new ArrayList<>();

    @Override
    public void run() {
        if (!Names.ending(out).equals("md")) {
            throw new BadInputException(out, "the page's name must end in .md");
        }
        if (Math.min(frames, realFrames) < 3) {
            throw new BadInputException("a sequence needs at least 3 frames");
        }
        List<Performance> performances = performances();
        try (PackTrackers trackers = new PackTrackers();
                Recording fisheye = Recordings.open(RecordingSource.of(data.resolve("mhp-fisheye")));
                Recording colour = Recordings.open(RecordingSource.of(data.resolve("mhp-colour")))) {
            PaperTables tables = new PaperTables(
                    new Trials(trackers, spec.commandLine().getErr()::println),
                    packs.isEmpty() ? ModelPack.builtIn() : packs);
            Sequence real = real("mhp-fisheye", fisheye);
            tables.addNetworks(real);
            tables.addDetectors(real.upTo(frames));
            tables.addMotion(real("mhp-colour", colour), MotionKind.FAST.label());
            tables.addMotion(real, MotionKind.FAST.label());
            for (MotionKind kind : MotionKind.values()) {
                Sequence rendered = Replay.of(kind.pick(performances, frames));
                tables.addMotion(rendered, kind.label());
                if (kind == MotionKind.FINGERS) {
                    tables.addNetworks(rendered);
                    tables.addDetectors(rendered);
                }
            }
            String page = introduction()
                    + tables.tables().stream().map(Table::markdown).collect(Collectors.joining("\n"));
            Staging.file(out, true, file -> Files.writeString(file, page));
        }
        spec.commandLine().getOut().println("Wrote " + out + ".");
    }

    private Sequence real(String name, Recording recording) {
        Path folder = data.resolve(name);
        Edit.DrawnBox box = BoxOption.parse(TextFiles.read(folder.resolve("first-box.txt"), 1), folder, recording);
        String cut = realFrames < recording.frameCount() ? ", first " + realFrames + " frames" : "";
        return new Sequence(name + cut, true, recording, Truth.read(folder).keypoints(), List.of(box)).upTo(realFrames);
    }

    private List<Performance> performances() {
        return Names.list(data.resolve("umetrack").resolve("labels")).stream()
                .filter(file -> Names.ending(file).equals("json"))
                .map(file -> Performance.of(
                        Names.stem(file),
                        Calibrations.read(file).rig(),
                        Truth.read(file).keypoints()))
                .toList();
    }

    private String introduction() {
        return """
                # The paper's tables, measured on Handloom

                `handloom tables DATA --out docs/tables.md` writes this page; `--frames`, `--real-frames` and `--models` set its scope. MKPE is the mean keypoint error and MKA the mean
                keypoint acceleration, in mm, over the tracked hands; [evaluation](evaluation.md) defines them.

                - **Real** rows are sequence 1 of the multiview hand pose data set by Gomez-Donoso, Orts-Escolano and Cazorla.
                  `mhp-fisheye` is those frames re-imaged through fisheye lenses. The truth is a Leap Motion's, which is noisy.
                - **Rendered** rows are %1$d frames of our own hand mesh, moved as in the label files of Meta's UmeTrack
                  (CC BY-NC 4.0) and seen through that headset's lenses. Both files are of two hands that touch, so all but
                  hand-hand show the right hand alone. A pack trained on this renderer's pictures is flattered by them.
                - In Tables 1 and 3 each hand starts from one box in the first frame, and the detector is on. Table 2 has no
                  box, and uses the first %1$d frames of the real sequence.
                - **The paper's figures** (Han et al., MEgATrack, 2020) come from other data, so they show trends and are no
                  ranking. Its scanned hand models and its KeyNet-F have no rows here. "No history" withholds the
                  predicted keypoints from the same pack, which changes nothing for one that does not use them.

                """.formatted(frames);
    }
}

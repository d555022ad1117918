package handloom.cli;

import handloom.BadInputException;
import handloom.formats.Recordings;
import handloom.formats.text.TextFiles;
import handloom.inference.ModelPack;
import handloom.session.Session;
import handloom.synthetic.Panorama;
import handloom.synthetic.Picture;
import handloom.synthetic.dataset.Dataset;
import handloom.synthetic.dataset.MotionPostures;
import handloom.synthetic.dataset.PhotoFiles;
import handloom.synthetic.dataset.PhotoLabeller;
import handloom.synthetic.dataset.Renders;
import handloom.synthetic.dataset.SessionSamples;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "dataset",
        description = "Makes samples for training DetNet and KeyNet. Run it again to resume or to add more.")
final class DatasetCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "A new folder, or an earlier data set.")
    private Path out;

    @Option(
            names = "--session",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Sessions whose approved frames to add.")
    private List<Path> sessions = List.of();

    @Option(
            names = "--photos",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Folders or zip files of photos, each of one upright hand in the middle, to model-label.")
    private List<Path> photos = List.of();

    @Option(
            names = "--backgrounds",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Panoramas, or folders of them.")
    private List<Path> backgrounds = List.of();

    @Option(
            names = "--motion",
            arity = "1..*",
            paramLabel = "FILE",
            description = "keypoints3d tables to take postures from.")
    private List<Path> motion = List.of();

    @Option(
            names = "--crops",
            paramLabel = "N",
            description = "How many to render for KeyNet (default: ${DEFAULT-VALUE}).")
    private int crops = 20_000;

    @Option(
            names = "--scenes",
            paramLabel = "N",
            description = "How many to render for DetNet (default: ${DEFAULT-VALUE}).")
    private int scenes = 1_500;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Another seed adds other renders (default: ${DEFAULT-VALUE}).")
    private int seed = 1;

    @Override
    public void run() {
        if (crops < 0 || scenes < 0) {
            throw new BadInputException("--crops and --scenes cannot be negative");
        }
        PrintWriter err = spec.commandLine().getErr();
        List<Picture> panoramas = backgrounds.stream()
                .flatMap(path -> PhotoFiles.in(path).stream())
                .map(file -> Panorama.read(file).picture())
                .toList();
        List<double[]> postures = motion.stream()
                .flatMap(file -> MotionPostures.read(file).stream())
                .toList();
        try {
            Dataset dataset = Dataset.open(out, err::println);
            for (Path file : sessions) {
                try (Session session = Session.read(file, Recordings::open)) {
                    SessionSamples.add(session, dataset);
                }
            }
            if (!photos.isEmpty()) {
                try (ModelPack teacher = ModelPack.load("general")) {
                    for (Path source : photos) {
                        PhotoFiles.add(source, new PhotoLabeller(teacher.estimator()), dataset);
                    }
                }
            }
            if (crops > 0 || scenes > 0) {
                new Renders(dataset, panoramas, postures, seed).add(crops, scenes);
            }
        } catch (IOException e) {
            throw TextFiles.failure(out, e);
        } catch (UncheckedIOException e) {
            throw TextFiles.failure(out, Objects.requireNonNull(e.getCause()));
        }
        spec.commandLine().getOut().println("Wrote " + out + "; its folder sheets shows what the samples look like");
    }
}

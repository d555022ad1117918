package handloom.cli;

import handloom.BadInputException;
import handloom.calibration.Board;
import handloom.calibration.HandCalibrator;
import handloom.calibration.LensModel;
import handloom.calibration.Procedure;
import handloom.calibration.RigSolution;
import handloom.calibration.Supply;
import handloom.calibration.Survey;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Rig;
import handloom.live.LiveSupply;
import handloom.live.Source;
import handloom.session.PackTrackers;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "calibrate", description = "Calibrates a rig from a board, or places known lenses by a waved hand.")
final class CalibrateCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "RECORDING",
            description = "A folder of videos or image folders, or one of either.")
    private @Nullable Path path;

    @Option(
            names = "--source",
            arity = "1..*",
            paramLabel = "SOURCE",
            description = "Running cameras or streams, instead of a recording.")
    private List<String> sources = new ArrayList<>();

    @Option(names = "--seconds", paramLabel = "N", description = "How long to watch them; the default is 60.")
    private double seconds = 60;

    @Option(
            names = "--board",
            paramLabel = "BOARD",
            description = "chessboard or charuco, inner corners, square in mm: chessboard:9x6:24.23.")
    private @Nullable String board;

    @Option(names = "--lens", paramLabel = "fisheye|pinhole", description = "The kind of lens; goes with --board.")
    private @Nullable LensModel lens;

    @Option(names = "--fit-delays", description = "Also find how far each camera lags behind its timestamps.")
    private boolean fitDelays;

    @Option(
            names = "--hand",
            description = "With no board: keep the calibration's lenses, and find the poses from a hand.")
    private boolean hand;

    @Option(
            names = "--hand-length",
            paramLabel = "MM",
            description = "Wrist to middle fingertip, which sets the scale; the default is an average adult's.")
    private @Nullable Double handMm;

    @Option(
            names = "--refine",
            description = "As --hand, but keep the scale and world frame of the calibration's poses.")
    private boolean refine;

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The calibration to write.")
    private Path file;

    @Mixin
    private RigOptions options;

    @Override
    public void run() {
        try (PackTrackers packs = new PackTrackers()) {
            Procedure procedure = procedure(packs);
            RigSolution.checkWritable(file);
            RigSolution solution;
            try (Supply supply = open(procedure)) {
                if (board == null) {
                    Calibrations.requireRoom(Rig.fixed(supply.cameras()), file);
                }
                Path subject = Objects.requireNonNullElse(path, file);
                Survey survey = RigOptions.about(subject, () -> procedure.survey(supply));
                supply.feed(survey, SolutionText.progress(spec.commandLine().getErr()), () -> false);
                solution = RigOptions.about(subject, () -> procedure.solve(survey));
            }
            solution.write(file);
            PrintWriter out = spec.commandLine().getOut();
            SolutionText.print(solution, options.everyView(), out);
            out.printf("Saved in %s%n", file).flush();
        }
    }

    private Supply open(Procedure procedure) {
        if ((path == null) == sources.isEmpty()) {
            throw new BadInputException("give either a recording or cameras with --source");
        }
        if (path != null) {
            return procedure.open(options.source(path));
        }
        Path lenses = board == null ? options.calibration() : null;
        if (board == null && lenses == null) {
            throw new BadInputException("a hand needs the cameras' lenses; name them with --calibration");
        }
        return new LiveSupply(
                sources.stream().map(Source::parse).toList(),
                lenses,
                seconds,
                line -> spec.commandLine().getErr().printf("%s%n", line).flush());
    }

    private Procedure procedure(PackTrackers packs) {
        boolean byHand = hand || refine || handMm != null;
        if (board != null && lens != null && !byHand) {
            return new Procedure.WithBoard(Board.parse(board), lens.storableIn(file), fitDelays);
        }
        if (board != null || lens != null || !byHand) {
            throw new BadInputException("give either --board with --lens, or --hand");
        }
        if (fitDelays) {
            throw new BadInputException("--fit-delays needs a board");
        }
        if (refine && handMm != null) {
            throw new BadInputException("--refine keeps the earlier scale, so it takes no --hand-length");
        }
        return new Procedure.WithHand(
                options.pack(packs),
                refine ? null : Objects.requireNonNullElse(handMm, HandCalibrator.AVERAGE_HAND_MM));
    }
}

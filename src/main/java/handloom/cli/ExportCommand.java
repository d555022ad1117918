package handloom.cli;

import handloom.BadInputException;
import handloom.formats.Recordings;
import handloom.formats.Truth;
import handloom.formats.labels.ExportFormat;
import handloom.formats.labels.ExportOptions;
import handloom.formats.labels.Exports;
import handloom.formats.rigs.Anipose;
import handloom.formats.rigs.Calibration;
import handloom.formats.rigs.Calibrations;
import handloom.formats.rigs.Kalibr;
import handloom.formats.text.Staging;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.session.SessionFiles;
import handloom.session.Snapshot;
import handloom.session.Span;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a session's labels, a data set's own labels, or a calibration, for other programs. */
@Command(name = "export", description = "Writes labels, or the calibration, for other programs.", sortOptions = false)
final class ExportCommand implements Runnable {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:(?:-|:|\\.\\.)(\\d{1,9}))?");
    private static final String FORMATS =
            "keypoints3d, keypoints2d, boxes, angles, coco, yolo, yolo-pose, voc, mot, cvat, mhp, gltf, video, anipose, kalibr";

    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "SESSION",
            description =
                    "A session; or a data set with labels of its own; or, for anipose and kalibr, a recording or calibration.")
    private Path path;

    @Option(names = "--format", required = true, paramLabel = "FORMAT", description = "One of " + FORMATS + ".")
    private String formatName;

    @Option(names = "--out", required = true, paramLabel = "PATH", description = "The file or folder to make.")
    private Path out;

    @Option(names = "--frames", paramLabel = "FIRST-LAST", description = "Only these frames, both included.")
    private @Nullable String range;

    @Option(names = "--stride", paramLabel = "N", defaultValue = "1", description = "Only every Nth frame.")
    private int stride;

    @Option(names = "--cameras", split = ",", paramLabel = "NAME", description = "Only these cameras.")
    private List<String> cameras = new ArrayList<>();

    @Option(names = "--approved", description = "Only approved frames.")
    private boolean approved;

    @Option(
            names = "--shape",
            paramLabel = "tight|square|circle",
            defaultValue = "tight",
            description = "The box round the hand, or MEgATrack's square or circle round its keypoints.")
    private ExportOptions.BoxShape shape;

    @Option(names = "--images", description = "For coco and mot: write the images too.")
    private boolean images;

    @Option(
            names = "--split",
            paramLabel = "blocks|shuffle",
            arity = "0..1",
            defaultValue = "none",
            fallbackValue = "blocks",
            description = "Split 80/20, by blocks of time or frame by frame.")
    private ExportOptions.Split split;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the split (default: 0).")
    private long seed;

    @Option(names = "--undistort", description = "For mhp: pinhole images and labels.")
    private boolean undistort;

    @Option(names = "--fixed-margin", description = "For mhp: 30 pixels round each box.")
    private boolean fixedMargin;

    @Option(names = "--overwrite", description = "Replace a file, or the folder of an earlier export.")
    private boolean overwrite;

    @Override
    public void run() {
        String name = formatName.toLowerCase(Locale.ROOT);
        if (name.equals("anipose") || name.equals("kalibr")) {
            writeCalibration(name.equals("kalibr"));
            return;
        }
        ExportFormat format = format(formatName);
        ExportOptions options = options(format);
        PrintWriter err = spec.commandLine().getErr();
        String summary;

        if (SessionFiles.isSession(path)) {
            try (Session session = Session.read(path, Recordings::open)) {
                Snapshot snapshot = session.snapshot();
                summary = Exports.write(session.recording(), snapshot, format, options, out, new ProgressLine(err));
                session.notices().forEach(err::println);
                if (snapshot.pendingFrames() > 0) {
                    err.println(snapshot.pendingFrames()
                            + " frames are still to be tracked; `handloom track` finishes them.");
                }
            }
        } else {
            try (Recording recording = Recordings.open(RecordingSource.of(path))) {
                summary = Exports.write(recording, Truth.read(path), format, options, out, new ProgressLine(err));
            }
        }
        spec.commandLine().getOut().println(summary);
    }

    static ExportFormat format(String name) {
        return Arrays.stream(ExportFormat.values())
                .filter(known -> known.label().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("there is no format " + name + ", only " + FORMATS));
    }

    private ExportOptions options(ExportFormat format) {
        refuseUnless(format, ExportOptions.Choice.CAMERAS, "--cameras");
        refuseUnless(format, ExportOptions.Choice.BOX_SHAPE, "--shape");
        refuseUnless(format, ExportOptions.Choice.SPLIT, "--split");
        refuseUnless(format, ExportOptions.Choice.UNDISTORT, "--undistort");
        refuseUnless(format, ExportOptions.Choice.FIXED_MARGIN, "--fixed-margin");
        Span span = null;
        if (range != null) {
            Matcher ends = RANGE.matcher(range.strip());
            if (!ends.matches()) {
                throw new BadInputException("--frames takes FIRST-LAST, such as 0-99, not " + range);
            }
            span = Span.between(
                    Integer.parseInt(ends.group(1)),
                    Integer.parseInt(Objects.requireNonNullElse(ends.group(2), ends.group(1))));
        }
        return new ExportOptions(
                span, stride, cameras, approved, shape, images, split, seed, undistort, fixedMargin, overwrite);
    }

    private void refuseUnless(ExportFormat format, ExportOptions.Choice choice, String option) {
        if (!format.takes(choice) && spec.commandLine().getParseResult().hasMatchedOption(option)) {
            throw new BadInputException(option + " does not apply to " + format.label());
        }
    }

    private void writeCalibration(boolean kalibr) {
        Rig rig = rig();
        if (SessionFiles.isSession(out)) {
            throw new BadInputException(out, "is a session, which an export never replaces");
        }
        if (rig.cameras().getFirst().intrinsics().width() == 0) {
            throw new BadInputException(path, "gives no image size; put it in its recording's folder and export that");
        }
        List<Camera> chosen = rig.cameras().stream()
                .filter(camera -> cameras.isEmpty() || cameras.contains(camera.name()))
                .toList();
        if (chosen.size() < Set.copyOf(cameras).size()) {
            throw new BadInputException(path, "does not have all of the cameras " + String.join(", ", cameras));
        }
        String text = kalibr ? Kalibr.text(Rig.fixed(chosen)) : Anipose.text(Rig.fixed(chosen));
        Staging.file(out, overwrite, file -> Files.writeString(file, text));
        spec.commandLine().getOut().println("Wrote " + chosen.size() + " cameras to " + out + ".");
    }

    private Rig rig() {
        if (SessionFiles.isSession(path)) {
            try (Session session = Session.read(path, Recordings::open)) {
                return session.snapshot().rig();
            }
        }
        if (Calibrations.hasCalibrationEnding(path)) {
            Calibration calibration = Calibrations.read(path);
            calibration.requirePoses(calibration.names());
            return calibration.rig();
        }
        try (Recording recording = Recordings.open(RecordingSource.of(path))) {
            return recording.rig();
        }
    }
}

package handloom.cli;

import handloom.formats.Recordings;
import handloom.formats.rigs.Calibration;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Numbers;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rig;
import handloom.geometry.Vec3;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.session.SessionFiles;
import handloom.session.Snapshot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Says what Handloom makes of a path. */
@Command(name = "info", description = "Describes a recording, a session or a calibration file.")
final class InfoCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "PATH", description = "A recording, a session or a calibration file.")
    private Path path;

    @Option(names = "--json", description = "Print JSON instead of a table.")
    private boolean json;

    @Mixin
    private RecordingOptions recordingOptions;

    private final ObjectNode facts = JsonNodeFactory.instance.objectNode();
    private final List<String> lines = new ArrayList<>();

    @Override
    public void run() {
        if (SessionFiles.isSession(path)) {
            try (Session session = Session.read(path, Recordings::open)) {
                describe(session);
            }
        } else if (Calibrations.hasCalibrationEnding(path) && !Files.isDirectory(path)) {
            Calibration calibration = Calibrations.read(path);
            calibration.requirePoses(calibration.names());
            describe(calibration.rig(), calibration.notices());
        } else {
            try (Recording recording = Recordings.open(recordingOptions.applyTo(RecordingSource.of(path)))) {
                describe(recording);
                describe(recording.rig(), recording.notices());
            }
        }
        spec.commandLine().getOut().println(json ? facts.toPrettyString() : String.join(System.lineSeparator(), lines));
    }

    private void describe(Session session) {
        Snapshot snapshot = session.snapshot();
        facts.put("recording", session.source().path().toString());
        lines.add("Session on " + session.source().path());
        describe(session.recording());
        int left = snapshot.trackedFrames(Side.LEFT).size();
        int right = snapshot.trackedFrames(Side.RIGHT).size();
        int edits = snapshot.edits().all().size();
        facts.put("edits", edits)
                .put("pending", snapshot.pendingFrames())
                .putObject("tracked")
                .put("left", left)
                .put("right", right);
        lines.add("Frames tracked: left hand " + left + ", right hand " + right + ", still to do "
                + snapshot.pendingFrames() + ". Edits: " + edits + ".");
        describe(snapshot.rig(), session.notices());
    }

    private void describe(Recording recording) {
        facts.put("frames", recording.frameCount()).put("fps", recording.framesPerSecond());
        lines.add(
                recording.continuous()
                        ? "Frames: " + recording.frameCount() + ", at " + Numbers.fixed(recording.framesPerSecond(), 2)
                                + " a second"
                        : "Stills: " + recording.frameCount());
    }

    private void describe(Rig rig, List<String> notices) {
        int nameWidth = rig.cameras().stream()
                .mapToInt(camera -> camera.name().length())
                .reduce("camera".length(), Math::max);
        String layout = "%-" + nameWidth + "s  %-9s  %-13s %8s %8s %8s %8s  %s";
        lines.add(
                String.format(Locale.ROOT, layout, "camera", "size", "lens", "fx", "fy", "cx", "cy", "position (mm)"));
        for (Camera camera : rig.cameras()) {
            Intrinsics k = camera.intrinsics();
            Vec3 position = camera.position().plus(Vec3.ZERO);
            boolean sized = k.width() > 0;
            facts.withArrayProperty("cameras")
                    .addObject()
                    .put("name", camera.name())
                    .put("width", sized ? (Integer) k.width() : null)
                    .put("height", sized ? (Integer) k.height() : null)
                    .put("lens", k.lens().name())
                    .put("fx", k.fx())
                    .put("fy", k.fy())
                    .put("cx", k.cx())
                    .put("cy", k.cy())
                    .putArray("position")
                    .add(position.x())
                    .add(position.y())
                    .add(position.z());
            lines.add(String.format(
                    Locale.ROOT,
                    layout,
                    camera.name(),
                    sized ? k.width() + "x" + k.height() : "not given",
                    k.lens().name(),
                    tenths(k.fx()),
                    tenths(k.fy()),
                    tenths(k.cx()),
                    tenths(k.cy()),
                    tenths(position.x()) + ", " + tenths(position.y()) + ", " + tenths(position.z())));
        }
        notices.forEach(spec.commandLine().getErr()::println);
    }

    private static String tenths(double value) {
        return Numbers.fixed(value, 1);
    }
}

package handloom.cli;

import handloom.BadInputException;
import handloom.Closing;
import handloom.formats.Recordings;
import handloom.formats.labels.ImportFormat;
import handloom.formats.labels.Imported;
import handloom.formats.labels.Imports;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Edit;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.session.SessionFiles;
import handloom.session.Snapshot;
import handloom.tracking.TrackerSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Lifts another tool's 2D boxes to 3D. */
@Command(
        name = "import",
        description = "Adds another tool's boxes to a session as edits, and tracks from them.",
        sortOptions = false)
final class ImportCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SESSION", description = "The session; it is created if --recording is given.")
    private Path file;

    @Option(names = "--format", required = true, paramLabel = "coco|cvat|mot|boxes", description = "What to read.")
    private ImportFormat format;

    @Option(names = "--from", required = true, paramLabel = "PATH", description = "A file, or a folder of them.")
    private Path from;

    @Option(names = "--recording", paramLabel = "PATH", description = "The recording of a new session.")
    private @Nullable Path recording;

    @Option(
            names = "--camera",
            paramLabel = "NAME",
            description = "For a file that does not say which camera it labels.")
    private @Nullable String camera;

    @Option(
            names = "--hand",
            paramLabel = "left|right",
            description = "For boxes that do not say which hand they hold.")
    private @Nullable Side hand;

    @Option(names = "--no-track", description = "Only store the boxes; track or the window takes it from there.")
    private boolean noTrack;

    @Override
    public void run() {
        List<Edit.DrawnBox> boxes = new ArrayList<>();
        PrintWriter err = spec.commandLine().getErr();
        // Reading as the recording opens means that a bad file is refused before any session is made.
        Function<RecordingSource, Recording> opener = source -> Closing.onFailure(Recordings.open(source), opened -> {
            Imported imported = Imports.read(format, from, opened, camera, hand);
            imported.notices().forEach(err::println);
            boxes.addAll(imported.boxes());
            return opened;
        });
        try (PackTrackers trackers = new PackTrackers();
                Session session = open(new Session.Services(opener, trackers))) {
            Session.await(session.apply("Import boxes", boxes, List.of()));
            if (!noTrack) {
                session.startTracking();
                TrackJob.follow(session, err);
            }
            Snapshot snapshot = session.snapshot();
            spec.commandLine()
                    .getOut()
                    .println("Imported " + boxes.size() + (boxes.size() == 1 ? " box." : " boxes.")
                            + (noTrack
                                    ? ""
                                    : " Frames tracked: left hand "
                                            + snapshot.trackedFrames(Side.LEFT).size() + ", right hand "
                                            + snapshot.trackedFrames(Side.RIGHT).size() + "."));
        }
    }

    private Session open(Session.Services services) {
        if (SessionFiles.exists(file)) {
            return recording == null ? Session.open(file, services) : Session.relocated(file, recording, services);
        }
        if (recording == null) {
            throw new BadInputException(file, "no such session; to make one, name its recording with --recording");
        }
        return Session.create(file, RecordingSource.of(recording), TrackerSettings.DEFAULT, services);
    }
}

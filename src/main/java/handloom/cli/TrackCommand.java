package handloom.cli;

import handloom.hand.Side;
import handloom.session.FrameSet;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.session.Snapshot;
import java.io.PrintWriter;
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

@Command(name = "track", description = "Tracks the hands in a recording into a session, or resumes one.")
final class TrackCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "RECORDING", description = "A folder of videos or image folders, or one of either.")
    private Path recording;

    @Option(
            names = "--session",
            required = true,
            paramLabel = "FILE",
            description = "Created, or resumed if it exists.")
    private Path file;

    @Option(
            names = "--box",
            paramLabel = BoxOption.FORM,
            description = "A box round a hand, as if drawn; may be repeated.")
    private List<String> boxes = new ArrayList<>();

    @Mixin
    private TrackingOptions options;

    @Override
    public void run() {
        long started = System.nanoTime();
        try (PackTrackers trackers = new PackTrackers()) {
            TrackJob.Result result =
                    new TrackJob(options, trackers, spec.commandLine().getErr()).run(recording, file, boxes);
            try (Session session = result.session()) {
                summarise(session.snapshot(), result.worked(), (System.nanoTime() - started) / 1e9);
            }
        }
    }

    private void summarise(Snapshot snapshot, FrameSet worked, double seconds) {
        PrintWriter out = spec.commandLine().getOut();
        for (Side side : Side.values()) {
            int tracked = snapshot.trackedFrames(side).size();
            out.printf(
                    Locale.ROOT,
                    "%-5s hand: %d of %d frames (%.1f%%)%n",
                    side.label(),
                    tracked,
                    snapshot.frameCount(),
                    100.0 * tracked / snapshot.frameCount());
        }
        int made = worked.frames()
                .parallel()
                .map(frame -> snapshot.labels(frame).size())
                .sum();
        out.printf(
                Locale.ROOT,
                "%d new boxes in %.1f s (%.0f boxes a second), saved in %s%n",
                made,
                seconds,
                made / seconds,
                file);
        out.flush();
    }
}

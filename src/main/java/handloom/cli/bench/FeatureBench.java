package handloom.cli.bench;

import handloom.evaluation.Evaluation;
import handloom.formats.Keypoints3d;
import handloom.formats.Recordings;
import handloom.formats.labels.ExportFormat;
import handloom.formats.labels.ExportOptions;
import handloom.formats.labels.Exports;
import handloom.formats.labels.ImportFormat;
import handloom.formats.labels.Imports;
import handloom.hand.Side;
import handloom.recording.RecordingSource;
import handloom.session.Edit;
import handloom.session.ReviewQueue;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.session.Span;
import handloom.tracking.Tracker;
import handloom.tracking.TrackerSettings;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Pointer;

/** Times what users do with a tracked session of a given length. */
final class FeatureBench {
    private static final int TRIES = 40;
    private static final int FRAMES_WITH_IMAGES = 50;
    private static final int REOPENINGS = 50;

    private final RecordingSource source;
    private final Session.Services services;
    private final TrackerSettings settings;
    private final Path folder;
    private final Path file;
    private final Timings timings;
    private final int frames;

    FeatureBench(RecordingSource source, Snapshot tracks, int frames, Path folder, Timings timings) {
        this.source = source;
        this.services = new Session.Services(
                wanted -> new Lengthened(Recordings.open(wanted), tracks, frames),
                (recording, _) -> (Tracker) recording);
        this.settings = tracks.settings();
        this.folder = folder;
        this.file = folder.resolve("long.handloom");
        this.timings = timings;
        this.frames = frames;
    }

    void run() {
        timings.heading("A session of " + frames + " frames");
        try (Session session = Session.create(file, source, settings, services)) {
            timings.time("store all tracks", () -> {
                session.startTracking();
                session.awaitIdle();
            });
        }
        timings.time("reopen", () -> Session.open(file, services).close());
        try (Session session = Session.open(file, services)) {
            browse(session);
            export(session);
            timings.put("process, after all of the above", Pointer.physicalBytes() / 1e6, "MB");
            Keypoints3d[] truth = new Keypoints3d[1];
            timings.time(
                    "read a keypoints3d table", () -> truth[0] = Keypoints3d.read(target(ExportFormat.KEYPOINTS3D)));
            timings.time("evaluate", () -> Evaluation.of(session.snapshot(), truth[0]));
        }
        Stream.of(ImportFormat.values()).forEach(this::importAnew);
        reopenMany();
    }

    private void browse(Session session) {
        Random random = new Random(1);
        IntConsumer show = frame -> {
            session.recording().views(frame);
            session.snapshot().labels(frame);
        };
        timings.slowest("jump to a frame", TRIES, _ -> show.accept(random.nextInt(frames)));
        timings.slowest("step to the next frame", TRIES, i -> show.accept(i % frames));
        timings.time("rank doubtful spans", () -> ReviewQueue.of(session.snapshot()));
        timings.slowest(
                "edit, until it is on disk",
                TRIES,
                i -> Session.await(session.add(new Edit.Absent(Side.RIGHT, new Span(i % frames, i % frames)))));
        timings.slowest("undo", TRIES, _ -> Session.await(session.undo()));
        session.awaitIdle();
    }

    private void export(Session session) {
        for (ExportFormat format : ExportFormat.values()) {
            boolean images = format.alwaysHasImages();
            Span range = new Span(0, (images ? Math.min(frames, FRAMES_WITH_IMAGES) : frames) - 1);
            ExportOptions options = new ExportOptions(
                    range,
                    1,
                    List.of(),
                    false,
                    ExportOptions.BoxShape.TIGHT,
                    false,
                    ExportOptions.Split.NONE,
                    0,
                    false,
                    false,
                    false);
            timings.time(
                    "export " + format.label() + (images ? ", " + (range.last() + 1) + " frames with images" : ""),
                    () -> Exports.write(
                            session.recording(), session.snapshot(), format, options, target(format), (_, _) -> {}));
        }
    }

    private void importAnew(ImportFormat format) {
        Path from = target(ExportFormat.valueOf(format.name()));
        try (Session session =
                Session.create(folder.resolve(format.label() + ".handloom"), source, settings, services)) {
            timings.time(
                    "import " + format.label(),
                    () -> Session.await(session.apply(
                            "Import boxes",
                            Imports.read(format, from, session.recording(), null, null)
                                    .boxes(),
                            List.of())));
        }
    }

    private Path target(ExportFormat format) {
        return folder.resolve(format.fileName());
    }

    private void reopenMany() {
        timings.heading("Opening and closing it " + REOPENINGS + " times");
        for (int i = 1; i <= REOPENINGS; i++) {
            try (Session session = Session.open(file, services)) {
                session.recording().views(i % frames);
            }
            if (i == 1 || i == REOPENINGS) {
                ManagementFactory.getMemoryMXBean().gc();
                timings.put(
                        "heap after " + i,
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6,
                        "MB");
                timings.put("process after " + i, Pointer.physicalBytes() / 1e6, "MB");
                timings.put(
                        "threads after " + i,
                        ManagementFactory.getThreadMXBean().getThreadCount(),
                        "");
            }
        }
    }
}

package handloom.cli;

import handloom.BadInputException;
import handloom.Closing;
import handloom.formats.Recordings;
import handloom.recording.RecordingSource;
import handloom.session.Edit;
import handloom.session.FrameSet;
import handloom.session.PackTrackers;
import handloom.session.Progress;
import handloom.session.Session;
import handloom.session.SessionFiles;
import handloom.session.Snapshot;
import handloom.session.Span;
import handloom.tracking.TrackerSettings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Tracks one recording into one session, to the end. Bad input is refused before anything is written. */
final class TrackJob {
    private static final long POLL_NANOS = 20_000_000;
    private static final long REPORT_NANOS = 2_000_000_000;

    /**
     * A finished session, which is the caller's to close.
     *
     * @param worked the frames that this job tracked
     */
    record Result(Session session, FrameSet worked) {}

    private final TrackingOptions options;
    private final PackTrackers trackers;
    private final PrintWriter err;

    TrackJob(TrackingOptions options, PackTrackers trackers, PrintWriter err) {
        this.options = options;
        this.trackers = trackers;
        this.err = err;
    }

    Result run(Path path, Path file, List<String> typedBoxes) {
        boolean resuming = SessionFiles.exists(file);
        RecordingSource source = options.applyTo(
                resuming ? SessionFiles.movedTo(SessionFiles.source(file), path) : RecordingSource.of(path));
        CompletableFuture<Void> loading = CompletableFuture.runAsync(() -> trackers.pack(options.likelyModels()));
        List<Edit> boxes = new ArrayList<>();
        Session.Services services = new Session.Services(
                wanted -> Closing.onFailure(Recordings.open(wanted), recording -> {
                    typedBoxes.forEach(text -> boxes.add(BoxOption.parse(text, path, recording)));
                    Session.await(loading);
                    return recording;
                }),
                trackers);
        Session opened = resuming
                ? Session.open(file, source, services)
                : Session.create(
                        file,
                        source,
                        Objects.requireNonNullElse(options.run(), Session.FIRST_RUN),
                        options.applyTo(TrackerSettings.DEFAULT),
                        services);
        return Closing.onFailure(opened, session -> {
            Snapshot before = session.snapshot();
            chooseRun(session);
            try {
                Session.await(session.apply("Draw boxes", boxes, List.of()));
            } catch (BadInputException e) {
                throw e.getCause() == null ? new BadInputException(file, String.valueOf(e.getMessage()), e) : e;
            }
            session.startTracking();
            follow(session, err);
            return new Result(session, session.snapshot().changedSince(before));
        });
    }

    private void chooseRun(Session session) {
        String run =
                Objects.requireNonNullElse(options.run(), session.snapshot().runName());
        if (!session.snapshot().runNames().contains(run)) {
            Session.await(session.addRun(run, options.applyTo(session.snapshot().settings())));
            return;
        }
        TrackerSettings stored = session.snapshot().ofRun(run).settings();
        TrackerSettings wanted = options.applyTo(stored);
        Session.await(session.selectRun(run));
        if (wanted.with(stored.detector()).equals(stored)) {
            Session.await(session.configure(wanted));
        } else {
            err.println("The settings have changed, so frames that are not approved are tracked again.");
            Session.await(session.retrack(new Span(0, session.snapshot().frameCount() - 1), wanted));
        }
    }

    /** Notices are held back while a failure may be among them, since that is told once, by its exception. */
    static void follow(Session session, PrintWriter err) {
        Queue<String> notices = new ConcurrentLinkedQueue<>();
        session.onNotice(notices::add);
        long reported = System.nanoTime();
        while (true) {
            int heard = notices.size();
            Progress progress = session.progress();
            if (!progress.running()) {
                break;
            }
            if (System.nanoTime() - reported > REPORT_NANOS) {
                IntStream.range(0, heard).forEach(_ -> err.println(notices.remove()));
                err.println("Tracking: " + progress.done() + " of " + progress.total() + " frames");
                err.flush();
                reported = System.nanoTime();
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        session.awaitIdle();
        notices.forEach(err::println);
        err.flush();
    }
}

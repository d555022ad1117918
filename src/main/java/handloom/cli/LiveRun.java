package handloom.cli;

import handloom.BadInputException;
import handloom.live.Cameras;
import handloom.live.Health;
import handloom.live.Live;
import handloom.live.LiveFigures;
import handloom.session.Session;
import handloom.ui.Gui;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** Sees a live run through on the command line: its figures as it goes, a clean end on Ctrl+C, and a summary. */
final class LiveRun {
    private static final long TURN_NANOS = 50_000_000;
    private static final long REPORT_NANOS = 5_000_000_000L;

    private final Live live;
    private final PrintWriter out;
    private final PrintWriter err;

    LiveRun(Live live, PrintWriter out, PrintWriter err) {
        this.live = live;
        this.out = out;
        this.err = err;
    }

    void run(double seconds, boolean window) {
        CompletableFuture<Void> summarised = new CompletableFuture<>();
        Thread onInterrupt = new Thread(() -> {
            // A window outlives a run that its user has left.
            boolean left = window && live.finished().isDone();
            live.stop();
            if (!left) {
                summarised.join();
            }
        });
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        try {
            if (window) {
                live.onNotice(this::say);
                Gui.showLive(live, seconds);
            } else {
                live.start(seconds);
                awaitFirstShot();
                live.onNotice(this::say);
                reportUntilFinished();
            }
            Session.await(live.finished());
            summarise(live.figures());
            live.stopRecording().ifPresent(recorded -> out.println(recorded.sentence()));
        } finally {
            out.flush();
            summarised.complete(null);
            try {
                Runtime.getRuntime().removeShutdownHook(onInterrupt);
            } catch (IllegalStateException _) {
                // The hook is what ended this run.
            }
        }
    }

    /** Notices wait meanwhile, so that a run which gets nowhere ends with one line. */
    private void awaitFirstShot() {
        long start = System.nanoTime();
        while (true) {
            boolean finished = live.finished().isDone();
            LiveFigures figures = live.figures();
            List<Cameras.Status> all = figures.cameras().stream()
                    .map(LiveFigures.PerCamera::status)
                    .toList();
            if (figures.sets() > 0) {
                return;
            }
            if (finished
                    || (System.nanoTime() - start > Cameras.GRACE_NANOS
                            && all.stream().allMatch(status -> status.health().state() == Health.State.FAILED))) {
                live.stop();
                Session.await(live.finished());
                throw new BadInputException(
                        all.stream().map(Cameras.Status::sentence).collect(Collectors.joining("; ")));
            }
            LockSupport.parkNanos(TURN_NANOS);
        }
    }

    private void reportUntilFinished() {
        long reported = System.nanoTime();
        while (!live.finished().isDone()) {
            LockSupport.parkNanos(TURN_NANOS);
            if (System.nanoTime() - reported > REPORT_NANOS) {
                reported = System.nanoTime();
                say(live.figures().cameras().stream()
                        .map(camera -> camera.status().name() + ": " + camera.brief())
                        .collect(Collectors.joining(" | ")));
            }
        }
    }

    private void summarise(LiveFigures figures) {
        out.printf(
                Locale.ROOT,
                "%d sets tracked in %.1f s: %.1f sets a second%n",
                figures.sets(),
                figures.seconds(),
                figures.setsPerSecond());
        out.printf(
                Locale.ROOT,
                "delay from arrival to pose: %.1f ms median, %.1f ms at the 95th percentile%n",
                figures.medianDelayMs(),
                figures.delay95Ms());
        out.printf(Locale.ROOT, "left hand in %d sets, right hand in %d%n", figures.withLeft(), figures.withRight());
        for (LiveFigures.PerCamera camera : figures.cameras()) {
            Cameras.Status status = camera.status();
            out.println(status.name() + ": " + status.dropped() + " pictures dropped"
                    + (status.health().isFault() ? "; it " + status.health().words() : ""));
        }
    }

    private void say(String line) {
        err.println(line);
        err.flush();
    }
}

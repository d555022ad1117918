package handloom.session;

import handloom.BadInputException;
import handloom.Daemons;
import handloom.hand.Side;
import handloom.tracking.Tracker;
import handloom.tracking.TrackerSettings;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The thread that works off the active run's backlog, one pass after another. It shares the ledger's lock. */
final class Propagation implements AutoCloseable {
    private final Ledger ledger;
    private final Function<TrackerSettings, Tracker> trackers;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Daemons.named("session-tracking"));
    private volatile CompletableFuture<Void> idle = CompletableFuture.completedFuture(null);
    private volatile @Nullable PassContext current;
    private volatile boolean wanted;
    private volatile int total;
    private volatile boolean closed;
    private int starts;
    private int focus;
    private @Nullable Tracker tracker;
    private @Nullable TrackerSettings trackerSettings;

    Propagation(Ledger ledger, Function<TrackerSettings, Tracker> trackers) {
        this.ledger = ledger;
        this.trackers = trackers;
    }

    /** Needs no turn on the ledger, which may be held while an edit is saved. */
    synchronized void start() {
        wanted = true;
        starts++;
        total = Math.max(idle.isDone() ? 0 : total, ledger.snapshot().pendingFrames());
        if (idle.isDone() && !closed) {
            CompletableFuture<Void> done = new CompletableFuture<>();
            idle = done;
            thread.execute(() -> work(done));
        }
    }

    /** Returns false if more was asked for since the backlog was found empty. */
    private synchronized boolean rest(CompletableFuture<Void> done, int startsSeen) {
        current = null;
        return starts == startsSeen && done.complete(null);
    }

    void stop() {
        wanted = false;
        PassContext context = current;
        if (context != null) {
            context.stop();
        }
    }

    /** Drops the running pass, with what it has not committed. The caller holds the lock. */
    void preempt() {
        PassContext context = current;
        if (context != null) {
            context.abandon();
        }
    }

    /** Whether the running pass has yet to do any of these frames. The caller holds the lock. */
    boolean willEnter(Side side, FrameSet frames) {
        PassContext context = current;
        return context != null && context.willEnter(side, frames);
    }

    /** Where the next passes should be near. The caller holds the lock. */
    void focus(int frame) {
        focus = frame;
    }

    /** Completes when the thread rests, and fails with whatever made it give up. */
    CompletableFuture<Void> idle() {
        return idle;
    }

    Progress progress() {
        PassContext context = current;
        int left = Math.max(0, ledger.snapshot().pendingFrames() - (context == null ? 0 : context.framesAhead()));
        int all = Math.max(total, left);
        return new Progress(!idle.isDone(), all - left, all);
    }

    private void work(CompletableFuture<Void> done) {
        try {
            while (runNext(done)) {
                ledger.changed();
            }
        } catch (RuntimeException | LinkageError | VirtualMachineError | AssertionError e) {
            current = null;
            done.completeExceptionally(e);
            ledger.notice("Tracking stopped: " + (e instanceof BadInputException ? e.getMessage() : e));
        }
        ledger.changed();
    }

    private boolean runNext(CompletableFuture<Void> done) {
        PassContext context;
        Planner.Job job;
        State state;
        int startsSeen;
        synchronized (this) {
            startsSeen = starts;
        }
        synchronized (ledger) {
            state = ledger.snapshot().state();
            job = wanted && !closed ? new Planner(state).next(focus) : null;
            if (job == null) {
                return !rest(done, startsSeen);
            }
            context = new PassContext(ledger, job);
            current = context;
        }
        if (!wanted) {
            return true;
        }
        if (new Planner(state).canStart(job.side(), job.work(), job.first())) {
            tracker(state.run().settings()).run(job.pass(), context);
        }
        context.finish();
        return true;
    }

    private Tracker tracker(TrackerSettings settings) {
        if (tracker == null || !settings.equals(trackerSettings)) {
            tracker = trackers.apply(settings);
            trackerSettings = settings;
        }
        return tracker;
    }

    /** Waits for the running pass to hand in what it has. */
    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            stop();
        }
        idle.exceptionally(_ -> null).join();
        thread.shutdown();
    }
}

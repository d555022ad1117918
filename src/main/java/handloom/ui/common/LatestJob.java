package handloom.ui.common;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one background job at a time and skips those that a newer one overtook while they waited, so that scrubbing and
 * dragging never build a backlog. Only the window's thread calls it.
 */
public final class LatestJob {
    private final Workers workers;
    private @Nullable Runnable waiting;
    private boolean running;
    private int generation;

    public LatestJob(Workers workers) {
        this.workers = workers;
    }

    public <T> void submit(Supplier<T> job, Consumer<T> then) {
        int submittedIn = generation;
        waiting = () -> workers.submit(
                job,
                result -> finish(submittedIn, () -> then.accept(result)),
                failure -> finish(submittedIn, () -> workers.failures().accept(failure)));
        if (!running) {
            startNext();
        }
    }

    /** Drops the waiting job and the result of the running one. */
    public void cancel() {
        waiting = null;
        generation++;
    }

    private void finish(int submittedIn, Runnable delivery) {
        try {
            if (submittedIn == generation) {
                delivery.run();
            }
        } finally {
            startNext();
        }
    }

    private void startNext() {
        Runnable next = waiting;
        waiting = null;
        running = next != null;
        if (next != null) {
            next.run();
        }
    }
}

package handloom.ui.common;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Merges requests from any thread into one run on the window's thread, a while after the first. */
public final class Throttle {
    private final AtomicBoolean armed = new AtomicBoolean();
    private final Executor later;
    private final Runnable action;

    public Throttle(Workers workers, int milliseconds, Runnable action) {
        later = CompletableFuture.delayedExecutor(milliseconds, TimeUnit.MILLISECONDS, workers.window());
        this.action = action;
    }

    public void request() {
        if (armed.compareAndSet(false, true)) {
            later.execute(() -> {
                armed.set(false);
                action.run();
            });
        }
    }
}

package handloom.ui.common;

import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The threads of a view model. Tests pass direct executors.
 *
 * @param background for anything that decodes, solves or touches the disk
 * @param window the JavaFX thread
 * @param failures told on the window's thread of whatever a job throws
 */
public record Workers(Executor background, Executor window, Consumer<Throwable> failures) {
    /** Computes in the background, and hands the result to the window's thread. */
    public <T> void submit(Supplier<T> job, Consumer<T> then) {
        submit(job, then, failures);
    }

    public <T> void submit(Supplier<T> job, Consumer<T> then, Consumer<Throwable> otherwise) {
        background.execute(() -> {
            try {
                T result = job.get();
                window.execute(() -> then.accept(result));
            } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
                window.execute(() -> otherwise.accept(e));
            }
        });
    }

    public void run(Runnable job) {
        submit(
                () -> {
                    job.run();
                    return true;
                },
                _ -> {});
    }

    public Workers on(Executor otherBackground) {
        return new Workers(otherBackground, window, failures);
    }
}

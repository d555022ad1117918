package handloom.ui.calibrate;

import handloom.Daemons;
import handloom.ui.common.Words;
import handloom.ui.common.Workers;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** A screen's background work, one job after another, with its progress and its last refusal. */
final class Jobs {
    final BooleanProperty busy = new SimpleBooleanProperty();
    final DoubleProperty progress = new SimpleDoubleProperty();
    final StringProperty problem = new SimpleStringProperty("");

    private final ExecutorService thread = Executors.newSingleThreadExecutor(Daemons.named("calibrate"));
    private final Workers own;
    private final Workers serial;
    private final Runnable release;
    private volatile boolean stopped;

    /** @param release closes what the jobs use, after the last of them */
    Jobs(Workers workers, Workers serial, Runnable release) {
        this.own = new Workers(
                job -> {
                    if (!thread.isShutdown()) {
                        thread.execute(job);
                    }
                },
                workers.window(),
                failure -> problem.set(Words.capitalised(Words.of(failure))));
        this.serial = serial;
        this.release = release;
    }

    /** For short jobs, which leave the screen usable. */
    Workers workers() {
        return own;
    }

    /** A long job; it may ask {@link #stopped}. */
    <T> void run(Supplier<T> job, Consumer<T> then) {
        stopped = false;
        problem.set("");
        progress.set(-1);
        busy.set(true);
        own.submit(
                job,
                result -> {
                    busy.set(false);
                    if (!thread.isShutdown()) {
                        then.accept(result);
                    }
                },
                failure -> {
                    busy.set(false);
                    own.failures().accept(failure);
                });
    }

    void stop() {
        stopped = true;
    }

    boolean stopped() {
        return stopped;
    }

    /** The program does not end, and no camera is opened again, before all is let go. */
    void close() {
        if (!thread.isShutdown()) {
            stop();
            CompletableFuture<Void> released = CompletableFuture.runAsync(release, thread);
            thread.shutdown();
            serial.run(released::join);
        }
    }
}

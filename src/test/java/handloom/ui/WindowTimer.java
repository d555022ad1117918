package handloom.ui;

import handloom.ui.document.FrameViewModel;
import handloom.ui.workbench.Workbench;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.shape.Rectangle;

/**
 * Times the window under real input: from the input's arrival until the result is ready to be drawn, and until the frame
 * that shows it has been rendered, which includes waiting for JavaFX's next pulse.
 */
final class WindowTimer {
    private final Workbench bench;
    final AtomicInteger framesDrawn = new AtomicInteger();
    private volatile long inputNanos;
    private volatile Predicate<FrameViewModel.Shown> awaited;
    private volatile CompletableFuture<Timing> timing = new CompletableFuture<>();
    private long readyNanos;
    private int lastDrawn;

    record Timing(double readyMs, double drawnMs) {}

    WindowTimer(Workbench bench) {
        this.bench = bench;
        Desk.onFx(this::listen);
    }

    private void listen() {
        Scene scene = bench.getScene();
        Stream.of(MouseEvent.MOUSE_PRESSED, MouseEvent.MOUSE_RELEASED, MouseEvent.MOUSE_DRAGGED, KeyEvent.KEY_PRESSED)
                .forEach(type -> scene.addEventFilter(type, _ -> inputNanos = System.nanoTime()));
        bench.frame().shown().subscribe(shown -> {
            if (awaited != null && awaited.test(shown)) {
                awaited = null;
                readyNanos = System.nanoTime();
            }
        });
        scene.addPostLayoutPulseListener(() -> {
            if (bench.frame().shown().get().frame() != lastDrawn) {
                lastDrawn = bench.frame().shown().get().frame();
                framesDrawn.incrementAndGet();
            }
            long ready = readyNanos;
            readyNanos = 0;
            if (ready != 0) {
                Platform.runLater(() -> {
                    // A snapshot queues behind this pulse's rendering, so it returns when that is done.
                    new Rectangle(1, 1).snapshot(null, null);
                    timing.complete(new Timing((ready - inputNanos) / 1e6, (System.nanoTime() - inputNanos) / 1e6));
                });
            }
        });
    }

    Timing time(Predicate<FrameViewModel.Shown> result, Runnable input) {
        timing = new CompletableFuture<>();
        awaited = result;
        input.run();
        return timing.orTimeout(60, TimeUnit.SECONDS).join();
    }

    static void report(String name, List<Timing> timings) {
        System.out.printf(
                Locale.ROOT,
                "%-30s ready %s   drawn %s%n",
                name,
                spread(timings, Timing::readyMs),
                spread(timings, Timing::drawnMs));
    }

    private static String spread(List<Timing> timings, ToDoubleFunction<Timing> measure) {
        double[] sorted = timings.stream().mapToDouble(measure).sorted().toArray();
        return String.format(
                Locale.ROOT,
                "median %6.1f ms, 95%% %6.1f ms",
                sorted[sorted.length / 2],
                sorted[(int) Math.ceil(0.95 * sorted.length) - 1]);
    }
}

package handloom.cli.bench;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Measurements in the order they were taken, printed as they come. */
final class Timings {
    private final PrintWriter out;

    Timings(PrintWriter out) {
        this.out = out;
    }

    static double milliseconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    void heading(String text) {
        out.printf("%n%s%n", text);
    }

    void skip(String reason) {
        out.printf("  left out: %s%n", reason).flush();
    }

    void put(String name, double value, String unit) {
        out.printf(Locale.ROOT, "  %-44s %10.1f %s%n", name, value, unit);
        out.flush();
    }

    void time(String name, Runnable work) {
        put(name, milliseconds(work), "ms");
    }

    /** Reports the 95th percentile of some tries. */
    void slowest(String name, int tries, IntConsumer work) {
        double[] times = IntStream.range(0, tries)
                .mapToDouble(i -> milliseconds(() -> work.accept(i)))
                .sorted()
                .toArray();
        put(name, times[(tries - 1) * 95 / 100], "ms, 95th percentile");
    }
}

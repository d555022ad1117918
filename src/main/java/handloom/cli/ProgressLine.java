package handloom.cli;

import handloom.formats.labels.Exports;
import java.io.PrintWriter;

/** Reports a long job on standard error now and then, and a short one not at all. */
final class ProgressLine implements Exports.Progress {
    private static final long EVERY_NANOS = 2_000_000_000;

    private final PrintWriter err;
    private long reported = System.nanoTime();

    ProgressLine(PrintWriter err) {
        this.err = err;
    }

    @Override
    public void report(int done, int total) {
        if (System.nanoTime() - reported > EVERY_NANOS) {
            err.println("Exporting: " + done + " of " + total + " frames");
            reported = System.nanoTime();
        }
    }
}

package handloom.ui;

import static handloom.ui.WindowTour.lasting;

import handloom.formats.labels.ExportFormat;
import handloom.hand.Side;
import handloom.session.Session;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.testfx.util.WaitForAsyncUtils;

/** The real window's memory over long work: many openings of one session, or tracking all that it has left. */
public final class WindowEndurance {
    private static final int OPENINGS = 50;
    private static final int REPORT_EVERY = 10;
    private static final int MINUTES_BETWEEN_SCRUBS = 5;

    private WindowEndurance() {}

    /** {@code reopen SESSION} or {@code track SESSION}; both work on a copy. */
    static void main(String[] arguments) throws Exception {
        WindowTour.onCopyOf(Path.of(arguments[1]), (desk, file, folder) -> {
            if (arguments[0].equals("track")) {
                track(desk, file, folder);
            } else {
                reopen(desk, file);
            }
        });
    }

    private static void reopen(Desk desk, Path file) throws Exception {
        for (int opening = 1; opening <= OPENINGS; opening++) {
            if (opening % REPORT_EVERY == 0) {
                // JavaFX lets go of a collected picture's texture only when it next draws a picture.
                System.gc();
            }
            desk.open(file);
            desk.awaitWorkbench();
            desk.choose("File", "Close, and show recent sessions");
            if (opening % REPORT_EVERY == 0) {
                WaitForAsyncUtils.sleep(2, TimeUnit.SECONDS);
                System.gc();
                System.out.printf(
                        Locale.ROOT,
                        "%d openings: heap %.1f MB, process %.0f MB, %d threads%n",
                        opening,
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6,
                        WindowTour.megabytes("VmRSS"),
                        ManagementFactory.getThreadMXBean().getThreadCount());
            }
        }
    }

    private static void track(Desk desk, Path file, Path folder) throws Exception {
        desk.open(file);
        Session session = desk.awaitWorkbench().document().session();
        WindowTour tour = new WindowTour(desk, folder);
        lasting("track", () -> {
            for (int seconds = 0; session.progress().running(); seconds++) {
                if (seconds % (60 * MINUTES_BETWEEN_SCRUBS) == 0) {
                    tour.browse();
                    WindowTour.memory();
                }
                WaitForAsyncUtils.sleep(1, TimeUnit.SECONDS);
            }
        });
        for (Side side : Side.values()) {
            System.out.println(side.label() + " hand: "
                    + session.snapshot().trackedFrames(side).size() + " frames");
        }
        Stream.of(ExportFormat.values()).forEach(tour::export);
        WindowTour.memory();
    }
}

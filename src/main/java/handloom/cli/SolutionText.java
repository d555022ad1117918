package handloom.cli;

import handloom.calibration.RigSolution;
import handloom.calibration.Supply;
import handloom.geometry.Intrinsics;
import handloom.geometry.Vec3;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** A solved rig as tables for the terminal. */
final class SolutionText {
    private static final int WORST_VIEWS = 3;

    private SolutionText() {}

    /** @param everyView false to list only each camera's worst */
    static void print(RigSolution solution, boolean everyView, PrintWriter out) {
        int width = solution.cameras().stream()
                .mapToInt(camera -> camera.name().length())
                .reduce("camera".length(), Math::max);
        String name = "%-" + width + "s";
        out.printf(
                Locale.ROOT,
                name + " %8s %8s %8s %8s %26s %6s %7s %9s %9s%n",
                "camera",
                "fx",
                "fy",
                "cx",
                "cy",
                "position",
                "views",
                "RMS px",
                "outliers",
                "coverage");
        for (RigSolution.CameraFit fit : solution.fits()) {
            Intrinsics lens = fit.camera().intrinsics();
            Vec3 position = fit.camera().position();
            out.printf(
                    Locale.ROOT,
                    name + " %8.1f %8.1f %8.1f %8.1f %8.1f %8.1f %8.1f %6d %7.2f %9s %8.0f%%%n",
                    fit.camera().name(),
                    lens.fx(),
                    lens.fy(),
                    lens.cx(),
                    lens.cy(),
                    position.x() + 0.0,
                    position.y() + 0.0,
                    position.z() + 0.0,
                    fit.views().size(),
                    fit.rmsPx(),
                    fit.outliers() + "/" + fit.points(),
                    100 * fit.coverage().share());
        }
        out.printf(
                Locale.ROOT,
                "%n%s%n" + name + " %6s %7s %9s%n",
                everyView ? "All views:" : "Worst views:",
                "camera",
                "frame",
                "RMS px",
                "outliers");
        for (RigSolution.CameraFit fit : solution.fits()) {
            for (RigSolution.ViewFit view : everyView
                    ? fit.views()
                    : fit.worstFirst().stream().limit(WORST_VIEWS).toList()) {
                out.printf(
                        Locale.ROOT,
                        name + " %6d %7.2f %9s%n",
                        fit.camera().name(),
                        view.frame(),
                        view.rmsPx(),
                        view.outliers().size() + "/" + view.points());
            }
        }
        out.println();
        solution.notices().forEach(out::println);
        out.printf(Locale.ROOT, "RMS error: %.3f px%n", solution.rmsPx());
    }

    /** Tells a person at a terminal how far a scan has come; in a script's log, a refusal stays the only line. */
    @SuppressWarnings(
            "SystemConsoleNull") // Java 17 has no better test; where this one errs, progress is merely printed.
    static Supply.Listener progress(PrintWriter err) {
        long[] reported = {System.nanoTime()};
        return (_, _, shareDone) -> {
            if (System.console() != null && System.nanoTime() - reported[0] > TimeUnit.SECONDS.toNanos(2)) {
                reported[0] = System.nanoTime();
                err.printf(Locale.ROOT, "Looking: %.0f%%%n", 100 * shareDone);
                err.flush();
            }
        };
    }
}

package handloom.ui.plots;

import java.util.Locale;

/** What can be plotted. */
enum Measure {
    REPROJECTION("Reprojection", "Reprojection error, px", false),
    RESIDUAL("Residual", "Distance from the rays, mm", false),
    CONFIDENCE("Confidence", "Confidence", true),
    ACCELERATION("Acceleration", "Acceleration, mm a frame²", false),
    VIEWS("Views", "Views used", true),
    ERROR("Truth error", "Error against the truth, mm", false),
    ANGLE("Joint angle", "Joint angle, degrees", false);

    final String button;
    final String title;
    final boolean lowIsWorse;

    Measure(String button, String title, boolean lowIsWorse) {
        this.button = button;
        this.title = title;
        this.lowIsWorse = lowIsWorse;
    }

    /** Its name in styles and settings. */
    String id() {
        return "plot-" + name().toLowerCase(Locale.ROOT);
    }
}

package handloom.live;

import java.util.List;
import java.util.Locale;

/**
 * How a live run has gone so far. A delay runs from the arrival of a set's first picture to its poses.
 *
 * @param seconds from the first tracked set to the last
 */
public record LiveFigures(
        long sets,
        double seconds,
        double medianDelayMs,
        double delay95Ms,
        long withLeft,
        long withRight,
        List<PerCamera> cameras) {
    /** A camera's state, and the recent delay from the arrival of its pictures to the poses. */
    public record PerCamera(Cameras.Status status, double delayMs) {
        /** Rate, delay and drops, or what is wrong. */
        public String brief() {
            return status.health().state() == Health.State.LIVE
                    ? String.format(
                            Locale.ROOT, "%.0f Hz, %.0f ms, %d dropped", status.rate(), delayMs, status.dropped())
                    : status.health().words();
        }
    }

    public double setsPerSecond() {
        return sets < 2 ? 0 : (sets - 1) / seconds;
    }
}

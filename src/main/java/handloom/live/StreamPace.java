package handloom.live;

import handloom.calibration.Moment;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The pace of a camera or stream. A picture is never early, so the least lag lately seen between its clock and ours is
 * the offset between the two, and the rest is jitter.
 */
final class StreamPace implements Pace {
    /** A reader that has to wait this long for a packet has none queued. */
    private static final long WAIT_NANOS = 1_000_000;

    private static final long WINDOW_NANOS = 500_000_000;

    /** The weight of each new interval in the running period. */
    private static final double SMOOTHING = 0.1;

    private final LongSupplier clock;
    private boolean waited;
    private boolean begun;
    private long guessedNanos;
    private double periodNanos = 1e9 / 30;
    private long arrivedNanos;
    private long caughtUpNanos;
    private long windowStartNanos;
    private double offsetNanos = Double.POSITIVE_INFINITY;
    private double leastInWindow = Double.POSITIVE_INFINITY;

    StreamPace(LongSupplier clock) {
        this.clock = clock;
        caughtUpNanos = clock.getAsLong();
        windowStartNanos = caughtUpNanos;
    }

    @Override
    public boolean tooLate(double seconds, long waitedNanos) {
        arrivedNanos = clock.getAsLong();
        boolean waitedBefore = waited;
        waited = waitedNanos >= WAIT_NANOS;
        if (waited && waitedBefore) {
            // One slow read proves nothing: the very first is slow even with a queue.
            begun = true;
            periodNanos +=
                    SMOOTHING * (Math.min((double) (arrivedNanos - caughtUpNanos), 3 * periodNanos) - periodNanos);
        }
        // A packet that lay in a queue came before it was read, most likely a period after the last.
        guessedNanos = waited ? arrivedNanos : Math.min(arrivedNanos, guessedNanos + Math.round(periodNanos));
        if (waited) {
            caughtUpNanos = arrivedNanos;
        }
        return arrivedNanos - caughtUpNanos > WINDOW_NANOS;
    }

    /** The pictures that queued up while the source was being opened are of unknown age, so they are left out. */
    @Override
    public @Nullable Moment await(double seconds) {
        long takenNanos = Double.isNaN(seconds) ? guessedNanos : placed(seconds);
        return begun ? new Moment(takenNanos, arrivedNanos) : null;
    }

    private long placed(double seconds) {
        double lag = arrivedNanos - seconds * 1e9;
        leastInWindow = Math.min(leastInWindow, lag);
        offsetNanos = Math.min(offsetNanos, lag);
        if (arrivedNanos - windowStartNanos > WINDOW_NANOS) {
            // Forgetting older lags follows a clock that drifts or jumps.
            offsetNanos = leastInWindow;
            leastInWindow = Double.POSITIVE_INFINITY;
            windowStartNanos = arrivedNanos;
        }
        return Math.round(seconds * 1e9 + offsetNanos);
    }
}

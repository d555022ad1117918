package handloom.live;

import java.util.function.LongSupplier;

/**
 * The pace of a camera or stream. A picture is never early, so the least lag lately seen between its clock and ours is
 * the offset between the two, and the rest is jitter.
 */
final class StreamPace implements Pace {
    /** A reader that has to wait this long for a packet has none queued. */
    private static final long WAIT_NANOS = 1_000_000;

    private static final long WINDOW_NANOS = 500_000_000;

    private final LongSupplier clock;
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
        if (waitedNanos >= WAIT_NANOS) {
            caughtUpNanos = arrivedNanos;
        }
        return arrivedNanos - caughtUpNanos > WINDOW_NANOS;
    }

    @Override
    public Moment await(double seconds) {
        if (Double.isNaN(seconds)) {
            return new Moment(arrivedNanos, arrivedNanos);
        }
        double lag = arrivedNanos - seconds * 1e9;
        leastInWindow = Math.min(leastInWindow, lag);
        offsetNanos = Math.min(offsetNanos, lag);
        if (arrivedNanos - windowStartNanos > WINDOW_NANOS) {
            // Forgetting older lags follows a clock that drifts or jumps.
            offsetNanos = leastInWindow;
            leastInWindow = Double.POSITIVE_INFINITY;
            windowStartNanos = arrivedNanos;
        }
        return new Moment(Math.round(seconds * 1e9 + offsetNanos), arrivedNanos);
    }
}

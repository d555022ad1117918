package handloom.live;

import handloom.recording.Capture;
import org.jspecify.annotations.Nullable;

/** Puts a source's own times on this machine's clock. One lasts for one connection. */
interface Pace extends Capture.Backlog {
    /** Times on the clock of {@link System#nanoTime}. */
    record Moment(long takenNanos, long arrivedNanos) {}

    /**
     * The moment of a picture, once it has come; null if that cannot be known.
     *
     * @param seconds on the source's clock; NaN if it has none
     */
    @Nullable
    Moment await(double seconds) throws InterruptedException;
}

package handloom.live;

import handloom.recording.Capture;

/** Puts a source's own times on this machine's clock. One lasts for one connection. */
interface Pace extends Capture.Backlog {
    /** Times on the clock of {@link System#nanoTime}. */
    record Moment(long takenNanos, long arrivedNanos) {}

    /**
     * The moment of a picture, once it has come.
     *
     * @param seconds on the source's clock; NaN if it has none
     */
    Moment await(double seconds) throws InterruptedException;
}

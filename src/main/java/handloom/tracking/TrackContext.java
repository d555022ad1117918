package handloom.tracking;

import handloom.hand.Side;
import org.jspecify.annotations.Nullable;

/** What a pass reads and where its results go. All calls come from the thread that runs the pass. */
public interface TrackContext {
    Guidance guidance(int frame, Side side);

    /**
     * The stored hand. A pass carries on from those in the two frames before its first, and keeps clear of the hand
     * that it does not track.
     */
    @Nullable
    TrackedHand hand(int frame, Side side);

    HandCalibration calibration();

    /** Reports a better calibration, before any result that depends on it. */
    void calibrated(HandCalibration calibration);

    /** A first result to show at once; a commit of the same frame follows. Null means no hand. */
    void preview(int frame, Side side, @Nullable TrackedHand hand);

    /** The final result. Commits come in the order of the pass, without gaps, up to a few hundred frames late. */
    void commit(int frame, Side side, @Nullable TrackedHand hand);

    /** One line for the user, such as that the views disagree. */
    default void notice(String line) {}

    /** Asked every frame. Once true, the pass commits what it has previewed and returns. */
    boolean cancelled();

    /** True when a cancelled pass's results are not wanted: it then returns at once, with nothing more committed. */
    default boolean abandoned() {
        return false;
    }
}

package handloom.tracking;

import handloom.hand.Side;
import java.util.Set;

/**
 * One sweep of the tracker over frames {@code from} to {@code to}, both included; backwards when {@code to} is less.
 *
 * @param sides the hands to track; the other one is only kept clear of
 * @param detect false to end as soon as every hand is lost and no box waits in the current frame
 */
public record Pass(Set<Side> sides, int from, int to, boolean detect) {
    public int step() {
        return to < from ? -1 : 1;
    }
}

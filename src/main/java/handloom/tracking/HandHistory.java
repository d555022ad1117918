package handloom.tracking;

import handloom.geometry.Rig;
import handloom.hand.Hand;
import handloom.image.View;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the tracker remembers of one hand between frames. */
final class HandHistory {
    // For this many frames after a loss, the tracker still looks where the hand last was.
    static final int GRACE_FRAMES = 6;

    // A view that failed is tried again after this many frames.
    private static final int RETRY_FRAMES = 20;

    // The weight of each new frame in the running belief about the hand's side.
    private static final double SIDE_UPDATE = 0.1;

    static final double CLEAR_SIDE = 0.7;

    private final int[] failingFor = new int[Rig.MAX_CAMERAS];
    private @Nullable Fix last;
    private @Nullable Fix beforeLast;
    private int missed;
    private double sideBelief = 1;
    private boolean drawn;
    private boolean agreed;

    /** Where the hand was last seen, unless that was long ago. */
    @Nullable
    Hand last() {
        return last == null ? null : last.hand();
    }

    @Nullable
    Hand beforeLast() {
        return beforeLast == null ? null : beforeLast.hand();
    }

    /** Where the hand should be in the next frame; null unless it was seen in the last. */
    @Nullable
    Hand expected() {
        return last == null || missed > 0 ? null : MotionModel.predict(last.hand(), beforeLast());
    }

    void record(@Nullable Fix fix) {
        if (fix == null) {
            beforeLast = null;
            if (++missed > GRACE_FRAMES) {
                last = null;
            }
            return;
        }
        double probability = fix.probability(fix.hand().side());
        if (fix.origin() == TrackedHand.Origin.EXTRAPOLATION) {
            beforeLast = missed == 0 ? last : null;
            sideBelief += SIDE_UPDATE * (probability - sideBelief);
        } else {
            beforeLast = null;
            sideBelief = probability;
            drawn = fix.origin() == TrackedHand.Origin.EDIT;
            agreed = false;
        }
        agreed |= sideBelief > CLEAR_SIDE;
        last = fix;
        missed = 0;
    }

    void forget() {
        last = null;
        beforeLast = null;
    }

    /**
     * The hands touch, and a track may come out on the other one. From here a person's word counts no more than the
     * network's, unless the network has never clearly agreed with it, as in mirrored footage.
     */
    void mingle() {
        drawn &= !agreed;
    }

    /** The running mean of the network's belief that the hand is of its side; a person's word counts for more. */
    double sideBelief() {
        return drawn ? (1 + sideBelief) / 2 : sideBelief;
    }

    void asked(List<View> views, @Nullable Fix fix) {
        Arrays.setAll(failingFor, i -> Math.max(0, failingFor[i] - 1));
        views.forEach(view -> failingFor[view.index()] = RETRY_FRAMES);
        if (fix != null) {
            fix.observations().forEach(seen -> failingFor[seen.view()] = 0);
        }
    }

    /** Shuns a view that lately failed. Favours one in use, since each view errs its own way and a change shows as a jump. */
    double preference(int view) {
        if (failingFor[view] > 0) {
            return 0.05;
        }
        return last != null && last.observations().stream().anyMatch(seen -> seen.view() == view) ? 1.25 : 1;
    }

    void update(UnaryOperator<Fix> change) {
        last = last == null ? null : change.apply(last);
        beforeLast = beforeLast == null ? null : change.apply(beforeLast);
    }
}

package handloom.ui.review;

import handloom.hand.Side;
import handloom.session.Edit;
import handloom.session.Edits;
import handloom.session.FrameSet;
import handloom.session.Snapshot;
import handloom.session.Span;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of the whole recording, for the timeline and the queue. It is worked out in the background.
 *
 * @param edits all but approvals
 * @param listed what {@code edits} was made from
 */
public record Overview(
        Map<Side, Frames> hands, List<Edit> edits, @Nullable Edits listed) {
    static final Overview EMPTY = new Overview(Map.of(), List.of(), null);

    /** What is true of one hand in which frames. */
    record Frames(FrameSet tracked, FrameSet lost, FrameSet approved) {}

    /** The overview of a later moment. An import can make very many edits, so they are listed only when changed. */
    Overview at(Snapshot snapshot) {
        Edits now = snapshot.edits();
        Map<Side, Frames> hands = new EnumMap<>(Side.class);
        for (Side side : Side.values()) {
            FrameSet tracked = snapshot.trackedFrames(side);
            FrameSet lost = tracked.isEmpty()
                    ? FrameSet.EMPTY
                    : FrameSet.of(new Span(0, snapshot.frameCount() - 1))
                            .minus(tracked)
                            .minus(snapshot.pending(side))
                            .minus(now.absent(side));
            hands.put(side, new Frames(tracked, lost, now.approved(side)));
        }
        return new Overview(
                hands,
                now.equals(listed)
                        ? edits
                        : now.all().stream()
                                .filter(edit -> !(edit instanceof Edit.Approved))
                                .toList(),
                now);
    }

    Frames of(Side side) {
        return hands.getOrDefault(side, new Frames(FrameSet.EMPTY, FrameSet.EMPTY, FrameSet.EMPTY));
    }

    public boolean nothingTracked() {
        return hands.values().stream().allMatch(frames -> frames.tracked.isEmpty());
    }

    /** Of the frames that hold a tracked or lost hand, counted for each hand, the share that is approved. */
    public double approvedShare() {
        double all = 0;
        double approved = 0;
        for (Frames frames : hands.values()) {
            FrameSet due = frames.tracked.plus(frames.lost);
            all += due.size();
            approved += due.intersection(frames.approved).size();
        }
        return all == 0 ? 0 : approved / all;
    }
}

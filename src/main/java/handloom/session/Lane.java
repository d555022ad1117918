package handloom.session;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that one run holds of one hand.
 *
 * @param tracked as the tracker left them
 * @param pinned what stands instead, in and around frames with pins
 * @param backlog the frames, never none, that wait for each kind of work
 */
record Lane(FrameMap<StoredHand> tracked, FrameMap<StoredHand> pinned, Map<Work, FrameSet> backlog) {
    static Lane empty(int frameCount) {
        return new Lane(FrameMap.empty(frameCount), FrameMap.empty(frameCount), Map.of());
    }

    @Nullable
    StoredHand shown(int frame) {
        StoredHand corrected = pinned.get(frame);
        return corrected != null ? corrected : tracked.get(frame);
    }

    FrameSet waiting(Work work) {
        return backlog.getOrDefault(work, FrameSet.EMPTY);
    }

    Lane withTracked(FrameMap<StoredHand> newTracked) {
        return new Lane(newTracked, pinned, backlog);
    }

    Lane withPinned(FrameMap<StoredHand> newPinned) {
        return new Lane(tracked, newPinned, backlog);
    }

    Lane with(Work work, FrameSet frames) {
        Map<Work, FrameSet> changed = new HashMap<>(backlog);
        changed.compute(work, (_, _) -> frames.isEmpty() ? null : frames);
        return new Lane(tracked, pinned, Map.copyOf(changed));
    }

    Lane plus(Work work, FrameSet frames) {
        return with(work, waiting(work).plus(frames));
    }

    Lane minus(Work work, Span span) {
        return waiting(work).overlaps(span) ? with(work, waiting(work).minus(span)) : this;
    }

    Lane withoutWork(FrameSet frames) {
        Lane lane = this;
        for (Work work : backlog.keySet()) {
            lane = lane.with(work, waiting(work).minus(frames));
        }
        return lane;
    }

    /** With another lane's hands and backlog in some frames. */
    Lane with(FrameSet frames, Lane source) {
        Lane lane = new Lane(tracked.with(frames, source.tracked), pinned.with(frames, source.pinned), backlog)
                .withoutWork(frames);
        for (Work work : source.backlog.keySet()) {
            lane = lane.plus(work, source.waiting(work).intersection(frames));
        }
        return lane;
    }
}

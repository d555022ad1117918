package handloom.session;

import handloom.hand.Side;
import handloom.tracking.Pass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the tracker's next pass from a run's backlog. Following from edits comes first, nearest to the latest edit
 * first, and one pass serves both hands wherever it can.
 */
final class Planner {
    /** While other following waits, a pass gives way after this many frames, so both sides of a box fill in together. */
    private static final int SLICE_FRAMES = 300;

    /** Two boxes further apart than this each track the half that is nearer to them. */
    private static final int SHARED_GAP_FRAMES = 30;

    /** A pass for the {@code work} that waits for one hand from frame {@code first} on. */
    record Job(Pass pass, Side side, Work work, int first) {}

    private record Start(Side side, Work work, int frame) {
        int step() {
            return work == Work.BACKWARD ? -1 : 1;
        }
    }

    private final Edits edits;
    private final Run run;

    Planner(State state) {
        edits = state.edits();
        run = state.run();
    }

    /** Null when there is nothing to do. */
    @Nullable
    Job next(int focus) {
        List<Start> starts = new ArrayList<>();
        for (Work work : List.of(Work.FORWARD, Work.BACKWARD, Work.REFIT)) {
            for (Side side : Side.values()) {
                addStartsNear(focus, side, work, starts);
            }
        }
        return starts.stream()
                .min(Comparator.comparingInt(start -> Math.abs(start.frame() - focus)))
                .map(start ->
                        following(preferred(start), starts.stream().anyMatch(other -> other.step() != start.step())))
                .orElseGet(this::detecting);
    }

    /** Whether a hand has anything to be followed from. */
    boolean canStart(Side side, Work work, int frame) {
        FrameMap<StoredHand> tracked = run.lane(side).tracked();
        return switch (work) {
            case DETECT -> true;
            case FORWARD -> edits.hasBox(frame, side) || tracked.has(frame - 1);
            case BACKWARD -> tracked.has(frame + 1);
            case REFIT -> tracked.has(frame);
        };
    }

    private void addStartsNear(int focus, Side side, Work work, List<Start> starts) {
        FrameSet waiting = run.lane(side).waiting(work);
        if (work == Work.FORWARD && waiting.contains(focus) && edits.hasBox(focus, side)) {
            starts.add(new Start(side, work, focus));
        }
        for (int step : new int[] {-1, 1}) {
            Span span = waiting.spanFrom(focus, step);
            if (span != null) {
                starts.add(new Start(side, work, work == Work.BACKWARD ? span.last() : span.first()));
            }
        }
    }

    /** A box is solved before anything is followed back from it, and has first claim to the frames nearest to it. */
    private Start preferred(Start start) {
        Side side = start.side();
        Lane lane = run.lane(side);
        int frame = start.frame();
        if (start.work() == Work.BACKWARD
                && lane.waiting(Work.FORWARD).contains(frame + 1)
                && edits.hasBox(frame + 1, side)) {
            return new Start(side, Work.FORWARD, frame + 1);
        }
        Span opposing = lane.waiting(Work.BACKWARD).spanAt(frame);
        if (start.work() == Work.FORWARD && opposing != null && frame > halfway(opposing, side)) {
            return preferred(new Start(side, Work.BACKWARD, opposing.last()));
        }
        return start;
    }

    /** How far forward tracking goes into frames that wait to be followed back from a box. */
    private int halfway(Span backward, Side side) {
        int box = backward.last() + 1;
        if (!edits.hasBox(box, side)) {
            return Integer.MAX_VALUE;
        }
        int previous = edits.nextBox(backward.last(), -1, side);
        return box - previous <= SHARED_GAP_FRAMES ? Integer.MAX_VALUE : (previous + box) / 2;
    }

    private Job following(Start start, boolean othersWait) {
        Side side = start.side();
        int from = start.frame();
        int step = start.step();
        int length = Math.min(extent(side, start.work(), from, step), othersWait ? SLICE_FRAMES : Integer.MAX_VALUE);
        if (start.work() == Work.FORWARD) {
            FrameSet backward = run.lane(side).waiting(Work.BACKWARD);
            for (Span span = backward.spanFrom(from, 1);
                    span != null && span.first() < from + length;
                    span = backward.spanFrom(span.last() + 1, 1)) {
                length = Math.min(length - 1, Math.max(0, halfway(span, side) - from)) + 1;
            }
        }
        if (start.work() == Work.REFIT) {
            return new Job(new Pass(Set.of(side), from, from + length - 1, false), side, Work.REFIT, from);
        }
        Side other = side.other();
        int unseen = run.detects() ? extent(side, Work.DETECT, from, step) : 0;
        boolean detect = unseen > 0;
        length = detect ? Math.min(length, unseen) : length;
        // The other hand comes along if it waits for the same, unless it has an edit of its own to start from.
        int shared = detect ? extent(other, Work.DETECT, from, step) : length;
        FrameSet otherFollowing =
                run.lane(other).waiting(Work.FORWARD).plus(run.lane(other).waiting(Work.BACKWARD));
        if (run.lane(other).waiting(start.work()).contains(from)
                && canStart(other, start.work(), from)
                && (edits.hasBox(from, other)
                        || !run.lane(other).waiting(start.work()).contains(from - step))) {
            shared = Math.min(shared, extent(other, start.work(), from, step));
        } else if (!detect || otherFollowing.overlaps(Span.between(from, from + step * (length - 1)))) {
            shared = 0;
        }
        length = shared > 0 ? Math.min(length, shared) : length;
        Set<Side> sides = shared > 0 ? EnumSet.allOf(Side.class) : Set.of(side);
        // A single frame has no direction of its own, so a backward pass over one takes along the frame that it leaves.
        int first = step < 0 && length == 1 ? from + 1 : from;
        return new Job(new Pass(sides, first, from + step * (length - 1), detect), side, start.work(), from);
    }

    private @Nullable Job detecting() {
        Map<Side, Span> next = new EnumMap<>(Side.class);
        for (Side side : Side.values()) {
            Span span = run.lane(side).waiting(Work.DETECT).spanFrom(0, 1);
            if (span != null && run.detects()) {
                next.put(side, span);
            }
        }
        if (next.isEmpty()) {
            return null;
        }
        int from = next.values().stream().mapToInt(Span::first).min().orElseThrow();
        int to = next.values().stream()
                .mapToInt(span -> span.first() == from ? span.last() : span.first() - 1)
                .min()
                .orElseThrow();
        next.values().removeIf(span -> span.first() > from);
        return new Job(
                new Pass(Set.copyOf(next.keySet()), from, to, true),
                next.keySet().iterator().next(),
                Work.DETECT,
                from);
    }

    /** How many frames in a row wait for some work, from one on. */
    private int extent(Side side, Work work, int from, int step) {
        Span span = run.lane(side).waiting(work).spanAt(from);
        return span == null ? 0 : Math.abs((step > 0 ? span.last() : span.first()) - from) + 1;
    }
}

package handloom.session;

import handloom.BadInputException;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackerSettings;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Works out what one action does to the tracks and to the tracker's backlog, and which frames it can reach. */
final class Revision {
    private final Scene scene;
    private final State before;
    private final Edits edits;
    private final Map<Side, FrameSet> reach = new EnumMap<>(Side.class);
    private State state;

    Revision(Snapshot snapshot, Edits edits) {
        scene = snapshot.scene();
        before = snapshot.state();
        this.edits = edits;
        state = new State(edits, before.runs(), before.active());
        if (!edits.equals(before.edits())) {
            before.runs().forEach(this::follow);
        }
    }

    State state() {
        return state;
    }

    /** The frames of a hand that the action changes, now or once the tracker has followed it up. */
    FrameSet reach(Side side) {
        return reach.getOrDefault(side, FrameSet.EMPTY);
    }

    static String runName(String typed) {
        if (typed.isBlank()) {
            throw new BadInputException("a run needs a name");
        }
        return typed.strip();
    }

    void configure(TrackerSettings settings) {
        Run run = state.run();
        boolean sameHand = settings.calibrateHand() == run.settings().calibrateHand()
                && settings.models().equals(run.settings().models());
        state = state.with((sameHand ? run : run.with(unitsOnly(run.calibration()))).with(settings));
    }

    void removeRun(String name) {
        List<Run> others =
                state.runs().stream().filter(run -> !run.name().equals(name)).toList();
        if (others.isEmpty()) {
            throw new BadInputException("a session keeps at least one run");
        }
        state = new State(edits, others, state.active()).activating(state.active());
    }

    /** Has the active run track frames afresh. */
    void retrack(Span span) {
        Run run = state.run();
        for (Side side : Side.values()) {
            FrameSet frames = FrameSet.of(span)
                    .intersection(FrameSet.of(new Span(0, scene.frameCount() - 1)))
                    .minus(edits.frozen(side));
            run = run.with(side, released(run, side, frames));
            run = new Pins(scene, edits, run, side).refreshed(frames);
            reach.merge(side, frames, FrameSet::plus);
            reach.merge(side.other(), frames, FrameSet::plus);
        }
        state = state.with(run);
    }

    /** Starts a run with only what people have vouched for, and makes it the active one. */
    void addRun(String typedName, TrackerSettings settings) {
        String name = runName(typedName);
        if (state.run(name).isPresent()) {
            throw new BadInputException("there is a run '" + name + "' already");
        }
        Run run = Run.empty(name, false, settings, scene.frameCount())
                .with(unitsOnly(state.run().calibration()));
        for (Side side : Side.values()) {
            FrameSet kept = edits.approved(side).plus(edits.swapped());
            run = run.with(side, run.lane(side).with(kept, before.run().lane(side)));
            run = run.with(side, released(run, side, FrameSet.of(new Span(0, scene.frameCount() - 1))));
        }
        state = state.with(run).activating(name);
    }

    /** The hand is measured anew under other settings, but the rig's units are no matter of settings. */
    private static HandCalibration unitsOnly(HandCalibration known) {
        return known.stage() == HandCalibration.Stage.ASSUMED
                ? known
                : new HandCalibration(HandShape.GENERIC, known.mmPerUnit(), HandCalibration.Stage.ROUGH);
    }

    private void follow(Run original) {
        FrameSet swapped = before.edits().swapped().difference(edits.swapped());
        Run run = original;
        for (Side side : Side.values()) {
            reach.merge(side, swapped, FrameSet::plus);
            // Other runs need not have made the same mistake, so they take the hands that the person looked at.
            if (!original.imported() || original.name().equals(before.active())) {
                run = run.with(side, run.lane(side).with(swapped, exchanged(before.run(), side, swapped)));
            }
            run = follow(run, side, swapped);
        }
        state = state.with(run);
    }

    private Run follow(Run start, Side side, FrameSet swapped) {
        Edits old = before.edits();
        FrameSet boxFrames = old.changedPoints(edits, point -> point instanceof Edit.DrawnBox && point.side() == side)
                .minus(swapped)
                .minus(edits.absent(side));
        FrameSet drawn = boxFrames.filter(frame -> edits.hasBox(frame, side));
        FrameSet reopened = old.approved(side).minus(edits.approved(side));
        FrameSet freed = FrameSet.of(boxFrames
                        .minus(drawn)
                        .frames()
                        .mapToObj(frame -> new Span(limit(frame, -1, side, false), limit(frame, 1, side, false)))
                        .toList())
                .plus(old.absent(side).minus(edits.absent(side)).minus(swapped))
                // Approval took them off the backlog, perhaps before the tracker had come to them.
                .plus(reopened.filter(frame -> start.lane(side).shown(frame) == null));
        FrameSet viewsChanged = old.changedMarks(edits, mark -> mark instanceof Edit.Hidden && mark.concerns(side));
        FrameSet approved = edits.approved(side).minus(old.approved(side));
        FrameSet absent = edits.absent(side).minus(old.absent(side));
        List<Span> forward = new ArrayList<>();
        List<Span> backward = new ArrayList<>();
        drawn.frames().forEach(frame -> {
            forward.add(new Span(frame, limit(frame, 1, side, true)));
            backward.add(new Span(limit(frame, -1, side, true), frame));
        });

        Lane lane = released(start, side, freed);
        lane = lane.plus(Work.REFIT, viewsChanged.filter(lane.tracked()::has))
                .plus(
                        Work.DETECT,
                        viewsChanged.filter(frame -> !start.lane(side).tracked().has(frame)))
                .plus(Work.FORWARD, FrameSet.of(forward))
                .with(
                        Work.BACKWARD,
                        lane.waiting(Work.BACKWARD).plus(FrameSet.of(backward)).minus(drawn));
        if (!start.imported()) {
            lane = lane.with(approved, before.run().lane(side))
                    .with(absent, Lane.empty(scene.frameCount()))
                    .withoutWork(edits.frozen(side));
        }
        FrameSet repinned = old.changedPoints(edits, point -> point instanceof Edit.Pin && point.side() == side)
                .plus(swapped)
                .plus(freed);
        FrameSet followed = freed.plus(FrameSet.of(forward)).plus(FrameSet.of(backward));
        Stream.of(followed, viewsChanged, reopened, approved, absent, repinned)
                .forEach(frames -> reach.merge(side, frames, FrameSet::plus));
        // Following may take the hand over from the other side's track.
        reach.merge(side.other(), followed, FrameSet::plus);
        return new Pins(scene, edits, start.with(side, lane), side).refreshed(repinned);
    }

    /** The lane with the other side's hands and backlog in some frames. */
    private Lane exchanged(Run run, Side side, FrameSet frames) {
        if (frames.isEmpty()) {
            return run.lane(side);
        }
        Lane other = run.lane(side.other());
        FrameMap<StoredHand>.Editor turned = other.tracked().edit();
        FrameSet moved = frames.filter(other.tracked()::has);
        moved.frames()
                .forEach(frame -> turned.set(
                        frame, Objects.requireNonNull(turned.get(frame)).asOtherSide()));
        Lane lane = run.lane(side)
                .with(frames, new Lane(turned.done(), FrameMap.empty(scene.frameCount()), other.backlog()));
        // The detector would only repeat its mistake where it has already given a hand a side.
        FrameSet seen = moved.plus(frames.filter(run.lane(side).tracked()::has));
        return lane.with(Work.DETECT, lane.waiting(Work.DETECT).minus(seen)).plus(Work.REFIT, moved);
    }

    /**
     * Gives frames back to the tracker: it enters them from their boxes and from both ends, and detects in the rest. The
     * old hands show until they are replaced, unless there is no detector to replace them.
     */
    private Lane released(Run run, Side side, FrameSet wanted) {
        FrameSet frames = wanted.minus(edits.frozen(side));
        Lane lane = run.lane(side);
        FrameSet afresh = frames.minus(edits.swapped());
        FrameSet boxes = frames.filter(frame -> edits.hasBox(frame, side));
        return lane.withTracked(
                        run.detects() || run.imported()
                                ? lane.tracked()
                                : lane.tracked().without(afresh))
                .plus(Work.REFIT, frames.minus(afresh).filter(lane.tracked()::has))
                .plus(Work.DETECT, afresh)
                .plus(Work.FORWARD, scene.continuous() ? afresh.plus(boxes) : boxes)
                .plus(Work.BACKWARD, scene.continuous() ? afresh.minus(boxes) : FrameSet.EMPTY);
    }

    /** The last frame that a box's tracking may enter in one direction, short of the neighbouring edit. */
    private int limit(int frame, int step, Side side, boolean stopAtPins) {
        if (!scene.continuous()) {
            return frame;
        }
        int distance = Math.abs(
                edits.next(frame + step, step, stopAtPins ? Edit.Point.class : Edit.DrawnBox.class, side) - frame);
        for (FrameSet marked : List.of(edits.approved(side), edits.absent(side), edits.swapped())) {
            Span span = marked.spanFrom(frame, step);
            if (span != null) {
                int near = step > 0 ? span.first() : span.last();
                int beyond = step > 0 ? span.last() + 1 : span.first() - 1;
                distance = Math.min(distance, Math.abs((span.contains(frame) ? beyond : near) - frame));
            }
        }
        return frame + step * (distance - 1);
    }
}

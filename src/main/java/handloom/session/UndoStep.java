package handloom.session;

import handloom.hand.Side;
import java.util.List;

/**
 * The way back from one action, or forward again. It puts back only the frames that the action could reach, so what
 * the tracker has done elsewhere in the meantime stays.
 *
 * @param target shares all that is unchanged with the present state
 */
record UndoStep(String name, State target, FrameSet leftReach, FrameSet rightReach) {
    FrameSet reach(Side side) {
        return side == Side.LEFT ? leftReach : rightReach;
    }

    /** The step that takes this one back, once it has been applied to {@code present}. */
    UndoStep reversed(State present) {
        return new UndoStep(name, present, leftReach, rightReach);
    }

    State appliedTo(State present) {
        List<Run> runs = target.runs().stream()
                .map(then ->
                        present.run(then.name()).map(now -> restored(now, then)).orElse(then))
                .toList();
        boolean sameRuns = runs.size() == present.runs().size();
        return new State(target.edits(), runs, sameRuns ? present.active() : target.active());
    }

    private Run restored(Run now, Run then) {
        Run run = now.with(then.settings());
        boolean sameTracks = true;
        for (Side side : Side.values()) {
            Lane old = then.lane(side);
            Lane lane = now.lane(side).with(reach(side), old);
            FrameSet blended =
                    reach(side).widened(Pins.BLEND_FRAMES, lane.tracked().frameCount());
            run = run.with(side, lane.withPinned(lane.pinned().with(blended, old.pinned())));
            sameTracks &= lane.tracked().equals(old.tracked());
        }
        // The hand's size goes back only if no remaining track was solved with the newer one.
        return sameTracks ? run.with(then.calibration()) : run;
    }
}

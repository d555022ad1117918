package handloom.session;

import handloom.BadInputException;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.tracking.HandCalibration;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Carries a session over to a recording whose calibration, videos or frame offsets have changed. */
final class Renewal {
    private Renewal() {}

    /**
     * The state in which every run has forgotten what it learnt, and waits to be tracked again.
     *
     * @param shifts for each camera, how many frames later its pictures now come
     */
    static State of(Path file, Scene scene, State old, List<Integer> shifts) {
        State state = new State(shifted(file, old.edits(), shifts, scene.frameCount()), old.runs(), old.active());
        for (Run run : old.runs()) {
            if (!run.imported()) {
                Snapshot snapshot =
                        new Snapshot(scene, state.with(uncalibrated(scene, run)).activating(run.name()));
                Revision revision = new Revision(snapshot, snapshot.edits());
                revision.retrack(new Span(0, scene.frameCount() - 1));
                state = revision.state();
            }
        }
        return state.activating(old.active());
    }

    /** An edit in one view is about its pictures, so it follows them. */
    private static Edits shifted(Path file, Edits edits, List<Integer> shifts, int frameCount) {
        EditsDraft draft = new EditsDraft(Edits.none(frameCount));
        for (Edit edit : edits.all()) {
            long shift = edit instanceof Edit.InView inView ? shifts.get(inView.camera()) : 0;
            long first = Math.max(0, edit.span().first() + shift);
            long last = Math.min(frameCount - 1, edit.span().last() + shift);
            if (first <= last) {
                draft.put(edit.over(new Span((int) first, (int) last)));
            } else if (edit instanceof Edit.Point) {
                throw new BadInputException(
                        file,
                        "the new frame offset leaves out the picture that has a box or pin in "
                                + edit.span().description() + "; remove that first, or start a new session");
            }
        }
        return draft.done();
    }

    /**
     * The tracker settles the units anew, but it has nothing to do where all is approved, so the guess must be good.
     * Metres and millimetres show in the rig's size; any other unit is taken to be the one from before.
     */
    private static Run uncalibrated(Scene scene, Run run) {
        double before = run.calibration().mmPerUnit();
        if (before != 1 && before != 1000) {
            return run.with(new HandCalibration(HandShape.GENERIC, before, HandCalibration.Stage.ASSUMED));
        }
        HandCalibration guess = HandCalibration.guessed(
                scene.rig(run.with(HandCalibration.NONE)).cameras());
        Run result = run.with(guess);
        for (Side side : Side.values()) {
            Lane lane = run.lane(side);
            result = result.with(
                    side,
                    lane.withTracked(inUnits(lane.tracked(), before, guess.mmPerUnit()))
                            .withPinned(inUnits(lane.pinned(), before, guess.mmPerUnit())));
        }
        return result;
    }

    /** The same hands in millimetres, as if they had been solved with a rig in other units. */
    private static FrameMap<StoredHand> inUnits(FrameMap<StoredHand> hands, double before, double now) {
        FrameMap<StoredHand>.Editor editor = hands.edit();
        hands.frames().frames().forEach(frame -> {
            StoredHand hand = Objects.requireNonNull(hands.get(frame));
            StoredHand.Sizing sizing =
                    new StoredHand.Sizing(hand.sizing().shape(), hand.sizing().mmPerUnit() * now / before);
            editor.set(frame, new StoredHand(sizing, hand.origin(), hand.views(), hand.values()));
        });
        return editor.done();
    }
}

package handloom.session;

import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.tracking.Guidance;
import handloom.tracking.HandCalibration;
import handloom.tracking.Pass;
import handloom.tracking.TrackContext;
import handloom.tracking.TrackedHand;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lands the results of one pass in the session, until an edit makes them stale. */
final class PassContext implements TrackContext {
    /** Two hands cannot be this close, keypoint for keypoint, even with one fitted as the wrong side. */
    private static final double TAKEOVER_MM = 35;

    private final Ledger ledger;
    private final Planner.Job job;
    private final Pass pass;
    private final Set<Side> lost = EnumSet.noneOf(Side.class);
    private StoredHand.Sizing sizing = new StoredHand.Sizing(HandShape.GENERIC, 1);
    private volatile boolean stale;
    private volatile boolean stopped;
    private volatile int previewed;
    private volatile int committed;

    PassContext(Ledger ledger, Planner.Job job) {
        this.ledger = ledger;
        this.job = job;
        pass = job.pass();
    }

    /** Nothing more lands. Called with the ledger locked, so that no result slips in after an edit. */
    void abandon() {
        stale = true;
    }

    /** Ends the pass but keeps its results. */
    void stop() {
        stopped = true;
    }

    /** How many frames have been shown but not committed. */
    int framesAhead() {
        return stale ? 0 : Math.max(0, previewed - committed);
    }

    /** Whether the pass has yet to commit any of these frames of a hand. */
    boolean willEnter(Side side, FrameSet frames) {
        return pass.sides().contains(side)
                && frames.overlaps(Span.between(pass.from() + pass.step() * Math.max(0, committed - 1), pass.to()));
    }

    /** Takes off the backlog what the pass could not follow, so that it is not tried for ever. */
    void finish() {
        if (cancelled()) {
            return;
        }
        land(run -> run.with(job.side(), givenUp(run.lane(job.side()), job.first(), job.side())));
        int next = pass.from() + pass.step() * committed;
        for (Side side : lost) {
            if (job.work() == Work.following(pass.step())
                    && !ledger.snapshot().edits().hasBox(next, side)) {
                land(run -> run.with(side, givenUp(run.lane(side), next, side)));
            }
        }
    }

    @Override
    public Guidance guidance(int frame, Side side) {
        return ledger.snapshot().guidance(frame, side);
    }

    @Override
    public @Nullable TrackedHand hand(int frame, Side side) {
        if (!pass.sides().contains(side)
                && yields(ledger.snapshot().state().run(), frame, side)
                && !ledger.snapshot().tracked(frame - pass.step(), side)) {
            // Its track begins here, or has just been taken over: it is no reason to let go of this pass's hand.
            return null;
        }
        boolean ownStart = job.work() == Work.REFIT && side == job.side();
        if (ownStart && frame == pass.from() - 2) {
            return null;
        }
        return ledger.snapshot().hand(ownStart && frame == pass.from() - 1 ? pass.from() : frame, side);
    }

    @Override
    public HandCalibration calibration() {
        return ledger.snapshot().calibration();
    }

    @Override
    public void calibrated(HandCalibration calibration) {
        if (land(run -> run.with(calibration))) {
            calibration.notice().ifPresent(ledger::notice);
        }
    }

    @Override
    public void preview(int frame, Side side, @Nullable TrackedHand hand) {
        previewed = Math.max(previewed, Math.abs(frame - pass.from()) + 1);
        if (hand != null) {
            land(run -> waits(run, frame, side) ? written(run, frame, side, hand) : run);
        }
    }

    @Override
    public void commit(int frame, Side side, @Nullable TrackedHand hand) {
        committed = Math.abs(frame - pass.from()) + 1;
        boolean landed = land(run -> waits(run, frame, side) ? committed(run, frame, side, hand) : run);
        if (hand == null) {
            lost.add(side);
        } else {
            lost.remove(side);
        }
        boolean fromBox = hand != null && hand.origin() == TrackedHand.Origin.EDIT;
        if (landed && !fromBox && ledger.snapshot().edits().hasBox(frame, side)) {
            notice("No " + side.label() + " hand was found in the box in frame " + frame + "; the box stays as drawn.");
        }
    }

    @Override
    public void notice(String line) {
        ledger.notice(line);
    }

    @Override
    public boolean cancelled() {
        return stale || stopped;
    }

    @Override
    public boolean abandoned() {
        return stale;
    }

    private boolean land(UnaryOperator<Run> change) {
        return ledger.track(() -> !stale, change);
    }

    /** A result lands only in a frame that asks for one, which approved and absent frames never do. */
    private boolean waits(Run run, int frame, Side side) {
        Lane lane = run.lane(side);
        return lane.waiting(job.work()).contains(frame)
                || (pass.detect() && lane.waiting(Work.DETECT).contains(frame));
    }

    private Run committed(Run before, int frame, Side side, @Nullable TrackedHand hand) {
        // Past the frame where it lost the hand, a pass that does not search knows no better than what is stored.
        boolean keep = hand == null && !pass.detect() && (job.work() == Work.REFIT || lost.contains(side));
        Run run = keep ? before : written(before, frame, side, hand);
        Lane lane = run.lane(side);
        if (hand == null) {
            lane = lane.minus(job.work(), Span.of(frame));
            return run.with(side, pass.detect() ? lane.minus(Work.DETECT, Span.of(frame)) : lane);
        }
        for (Work work : Work.values()) {
            // A box is solved going forwards, whatever else passes through its frame.
            if (work != Work.FORWARD
                    || job.work() == Work.FORWARD
                    || !ledger.snapshot().edits().hasBox(frame, side)) {
                lane = lane.minus(work, Span.of(frame));
            }
        }
        return run.with(side, lane);
    }

    /** Nothing is followed on from a frame without a hand, up to the next box. */
    private Lane givenUp(Lane lane, int frame, Side side) {
        Span span = lane.waiting(job.work()).spanAt(frame);
        if (span == null) {
            return lane;
        }
        return lane.minus(
                job.work(),
                switch (job.work()) {
                    case FORWARD ->
                        new Span(
                                frame,
                                Math.min(span.last(), ledger.snapshot().edits().nextBox(frame + 1, 1, side) - 1));
                    case BACKWARD -> new Span(span.first(), frame);
                    case DETECT, REFIT -> Span.of(frame);
                });
    }

    private Run written(Run run, int frame, Side side, @Nullable TrackedHand hand) {
        if (hand == null) {
            return stored(run, frame, side, null);
        }
        StoredHand.Sizing wanted =
                new StoredHand.Sizing(hand.hand().shape(), run.calibration().mmPerUnit());
        sizing = sizing.equals(wanted) ? sizing : wanted;
        Run result = stored(run, frame, side, StoredHand.of(hand, sizing));
        Side other = side.other();
        TrackedHand rival =
                pass.sides().contains(other) ? null : ledger.snapshot().hand(frame, other);
        if (rival != null && yields(run, frame, other) && rival.hand().distance(hand.hand()) < TAKEOVER_MM) {
            result = stored(result, frame, other, null);
            result = result.with(other, result.lane(other).plus(Work.DETECT, FrameSet.of(Span.of(frame))));
        }
        return result;
    }

    /** A hand followed from an edit takes over from the other hand's track on it, unless a person vouched for that. */
    private boolean yields(Run run, int frame, Side other) {
        Edits edits = ledger.snapshot().edits();
        return job.work() == Work.following(pass.step())
                && run.lane(other).tracked().has(frame)
                && !edits.approved(other).contains(frame)
                && !edits.swapped().contains(frame)
                && edits.pointsAt(frame).stream().noneMatch(point -> point.side() == other);
    }

    private Run stored(Run run, int frame, Side side, @Nullable StoredHand hand) {
        Lane lane = run.lane(side);
        Snapshot snapshot = ledger.snapshot();
        return new Pins(
                        snapshot.scene(),
                        snapshot.edits(),
                        run.with(side, lane.withTracked(lane.tracked().with(frame, hand))),
                        side)
                .refreshed(FrameSet.of(Span.of(frame)));
    }
}

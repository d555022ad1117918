package handloom.session;

import handloom.BadInputException;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.hand.Hand;
import handloom.hand.HandOutline;
import handloom.hand.Side;
import handloom.tracking.Guidance;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session at one moment, seen through one of its runs. Immutable, so any thread may read it without waiting. */
public final class Snapshot {
    private final Scene scene;
    private final State state;
    private final Run run;

    Snapshot(Scene scene, State state) {
        this.scene = scene;
        this.state = state;
        run = state.run();
    }

    public int frameCount() {
        return scene.frameCount();
    }

    /** False for unrelated stills. */
    public boolean continuous() {
        return scene.continuous();
    }

    /** In millimetres, like the hands. */
    public Rig rig() {
        return scene.rig(run);
    }

    public Edits edits() {
        return state.edits();
    }

    /** With pins applied. */
    public @Nullable TrackedHand hand(int frame, Side side) {
        StoredHand stored = run.lane(side).shown(frame);
        return stored == null || edits().absent(side).contains(frame) ? null : scene.unpacked(stored, frame, side, run);
    }

    public boolean tracked(int frame, Side side) {
        return run.lane(side).shown(frame) != null && !edits().absent(side).contains(frame);
    }

    public FrameSet trackedFrames(Side side) {
        return run.lane(side)
                .tracked()
                .frames()
                .plus(run.lane(side).pinned().frames())
                .minus(edits().absent(side));
    }

    /** Every box of a frame: as drawn, else interpolated, else round the tracked hand. */
    public List<Label> labels(int frame) {
        List<Label> labels = new ArrayList<>();
        List<Camera> cameras = rig().at(frame);
        for (Side side : Side.values()) {
            if (edits().absent(side).contains(frame)) {
                continue;
            }
            TrackedHand tracked = hand(frame, side);
            Hand hand = tracked == null ? null : tracked.hand();
            HandOutline outline = hand == null || cameras.isEmpty() ? null : new HandOutline(hand);
            for (int camera = 0; camera < scene.cameras(); camera++) {
                Label.Source source = Label.Source.DRAWN;
                Box box = edits().drawnBox(frame, side, camera);
                if (box == null) {
                    source = Label.Source.INTERPOLATED;
                    box = edits().interpolatedBox(frame, side, camera);
                }
                if (box == null && outline != null) {
                    source = Label.Source.TRACKED;
                    box = outline.box(cameras.get(camera));
                }
                if (box != null && !edits().hidden(side, camera).contains(frame)) {
                    labels.add(new Label(camera, side, box, source, hand));
                }
            }
        }
        labels.sort(Comparator.comparingInt(Label::camera));
        return labels;
    }

    /** The hand as it would be with this pin added, or null where there is none to pin. Takes a few milliseconds. */
    public @Nullable Hand withPin(Edit.Pin pin) {
        EditsDraft draft = new EditsDraft(edits());
        draft.add(pin);
        return new Pins(scene, draft.done(), run, pin.side()).solved(pin.frame());
    }

    /** What the tracker is told about a hand in a frame. */
    public Guidance guidance(int frame, Side side) {
        return edits().guidance(frame, side);
    }

    public HandCalibration calibration() {
        return run.calibration();
    }

    public TrackerSettings settings() {
        return run.settings();
    }

    /** Whether this run's hands were measured by another system, and so are never tracked again. */
    public boolean imported() {
        return run.imported();
    }

    public String runName() {
        return run.name();
    }

    public List<String> runNames() {
        return state.runs().stream().map(Run::name).toList();
    }

    /** The same moment through another run. */
    public Snapshot ofRun(String name) {
        if (state.run(name).isEmpty()) {
            throw new BadInputException("there is no run '" + name + "', only " + String.join(", ", runNames()));
        }
        return new Snapshot(scene, state.activating(name));
    }

    /** The frames of a hand that still wait for the tracker. */
    public FrameSet pending(Side side) {
        return run.pending(side);
    }

    /** How many frames still wait for the tracker. */
    public int pendingFrames() {
        return pending(Side.LEFT).plus(pending(Side.RIGHT)).size();
    }

    /** The frames in which a hand differs from that of this run in an earlier snapshot. */
    public FrameSet changedSince(Snapshot earlier) {
        Run then = earlier.state.run(run.name()).orElse(Run.empty(run.name(), false, settings(), frameCount()));
        return run.left()
                .tracked()
                .differences(then.left().tracked())
                .plus(run.right().tracked().differences(then.right().tracked()));
    }

    State state() {
        return state;
    }

    Scene scene() {
        return scene;
    }
}

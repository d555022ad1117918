package handloom.session;

import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.tracking.TrackedHand;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The recording's cameras in millimetres, for whichever units a run has found them to be in. */
final class Scene {
    private final Rig rig;
    private final int frameCount;
    private final boolean continuous;
    private final Map<Double, Rig> scaled = new ConcurrentHashMap<>();

    Scene(Recording recording) {
        rig = recording.rig();
        frameCount = recording.frameCount();
        continuous = recording.continuous();
    }

    int frameCount() {
        return frameCount;
    }

    boolean continuous() {
        return continuous;
    }

    int cameras() {
        return rig.size();
    }

    Rig rig(Run run) {
        double mmPerUnit = run.calibration().mmPerUnit();
        return mmPerUnit == 1 ? rig : scaled.computeIfAbsent(mmPerUnit, rig::scaled);
    }

    /** Under other units, a hand that one camera saw keeps its size and its place before it; any other scales too. */
    TrackedHand unpacked(StoredHand stored, int frame, Side side, Run run) {
        TrackedHand tracked = stored.unpacked(side);
        double growth = run.calibration().mmPerUnit() - stored.sizing().mmPerUnit();
        int view = Integer.numberOfTrailingZeros(stored.views());
        if (growth == 0 || view >= rig.at(frame).size()) {
            return tracked;
        }
        if (Integer.bitCount(stored.views()) > 1) {
            return tracked.with(tracked.hand()
                    .scaled(run.calibration().mmPerUnit() / stored.sizing().mmPerUnit()));
        }
        Rigid shift =
                new Rigid(Rotation.IDENTITY, rig.at(frame).get(view).position().times(growth));
        return tracked.with(tracked.hand().moved(shift));
    }
}

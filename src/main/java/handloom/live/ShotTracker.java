package handloom.live;

import handloom.geometry.Box;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.ModelPack;
import handloom.tracking.FrameTracker;
import handloom.tracking.Guidance;
import handloom.tracking.HandCalibration;
import handloom.tracking.Rehearsal;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Tracks one shot after another on one thread, and takes the user's wishes from any. */
final class ShotTracker {
    /** A box whose camera has been silent for this long no longer says where the hand is. */
    private static final long BOX_LIFE_NANOS = 1_000_000_000;

    /** A pool of its own keeps the fit's parallel work from queueing before the tracker's. */
    private static final Executor SHAPE_FITTER = new ForkJoinPool(1);

    private final LiveRig rig;
    private final ModelPack pack;
    private final TrackerSettings settings;
    private final Map<Side, Drawn> boxes = new ConcurrentHashMap<>();
    private final AtomicBoolean newUser = new AtomicBoolean();
    private @Nullable FrameTracker tracker;

    private record Drawn(int camera, Box box, long nanos) {}

    ShotTracker(LiveRig rig, ModelPack pack, TrackerSettings settings) {
        this.rig = rig;
        this.pack = pack;
        this.settings = settings;
        Rehearsal.run(pack, settings);
    }

    void startFrom(Side side, int camera, Box box) {
        boxes.put(side, new Drawn(camera, box, System.nanoTime()));
    }

    void newUser() {
        newUser.set(true);
    }

    TrackedShot track(Shot shot) {
        if (newUser.getAndSet(false) || tracker == null) {
            double rate = 1e9 / shot.frames().getFirst().periodNanos();
            tracker = new FrameTracker(pack.detector(), pack.estimator(), settings, rate, HandCalibration.NONE);
            tracker.fitShapeOn(SHAPE_FITTER);
        }
        FrameTracker current = tracker;
        List<View> views = rig.views(shot);
        Map<Side, Guidance> guidance = new EnumMap<>(Side.class);
        boxes.forEach((side, drawn) -> {
            if (views.stream().anyMatch(view -> view.index() == drawn.camera())) {
                guidance.put(side, guidance(drawn.camera(), drawn.box()));
            }
            if (guidance.containsKey(side) || shot.takenNanos() - drawn.nanos() > BOX_LIFE_NANOS) {
                boxes.remove(side, drawn);
            }
        });
        Map<Side, TrackedHand> hands = current.track(views, guidance);
        HandCalibration calibration = current.calibration();
        return new TrackedShot(
                shot,
                hands,
                calibration,
                rig.cameras().stream()
                        .limit(rig.tracked())
                        .map(camera -> camera.scaled(calibration.mmPerUnit()))
                        .toList());
    }

    private static Guidance guidance(int camera, Box box) {
        return new Guidance(Map.of(camera, box), 0, false);
    }
}

package handloom.session;

import handloom.geometry.Box;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.image.Image;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.tracking.Guidance;
import handloom.tracking.HandCalibration;
import handloom.tracking.Pass;
import handloom.tracking.TrackContext;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntConsumer;

/**
 * Two cameras, two drifting hands, and a tracker that knows where they are. It stamps each hand's height with what
 * started its track, so that tests can tell which edit a frame comes from.
 */
public class FakeScene {
    public static final int FRAMES = 400;
    public static final Rig RIG = Rig.fixed(List.of(camera("cam0", 0), camera("cam1", -100)));

    /** The stamp of a track that the detector started; one from {@link #box} carries the number given there. */
    static final int DETECTED = 0;

    /** In a box with this stamp the tracker finds nothing. */
    static final int EMPTY = 99;

    private static final int COMMIT_DELAY = 20;

    final List<Pass> passes = new CopyOnWriteArrayList<>();
    final Map<Side, FrameSet> outOfView = new ConcurrentHashMap<>();
    volatile IntConsumer beforeFrame = _ -> {};
    volatile int frames = FRAMES;
    volatile int brightness = 100;
    volatile Rig rig = RIG;
    volatile double mmPerUnit = 1;
    volatile boolean continuous = true;

    private static Camera camera(String name, double x) {
        return new Camera(
                name,
                new Intrinsics(640, 480, 400, 400, 319.5, 239.5, BrownLens.IDEAL),
                new Rigid(Rotation.IDENTITY, new Vec3(x, 0, 0)));
    }

    static Edit.DrawnBox box(int frame, Side side, int stamp) {
        return new Edit.DrawnBox(frame, 0, side, new Box(stamp, 100.25, 300, 300));
    }

    /** Where the hand is. */
    public static Hand hand(int frame, Side side) {
        return hand(frame, side, DETECTED);
    }

    private static Hand hand(int frame, Side side, int stamp) {
        Vec3 wrist = new Vec3(50 + 90 * side.mirror() + 20 * Math.sin(frame / 20.0), -80 + stamp, 500);
        return new Hand(side, HandShape.GENERIC, Skeleton.relaxedPose(new Rigid(Rotation.IDENTITY, wrist)));
    }

    static Integer stamp(TrackedHand tracked) {
        return tracked == null
                ? null
                : (Integer) (int) Math.round(
                        tracked.hand().pose().worldFromWrist().translation().y() + 80);
    }

    /** The frames of a hand that carry a stamp. */
    static List<Span> stamped(Snapshot snapshot, Side side, int stamp) {
        return snapshot.trackedFrames(side)
                .filter(frame -> stamp(snapshot.hand(frame, side)) == stamp)
                .spans();
    }

    public Session.Services services() {
        return new Session.Services(_ -> recording(), (_, _) -> this::run);
    }

    public Session create(Path folder, TrackerSettings settings) {
        Path recording = folder.resolve("recording");
        recording.toFile().mkdirs();
        return Session.create(file(folder), RecordingSource.of(recording), settings, services());
    }

    /** A session in which the detector has found both hands wherever they are. */
    public Session tracked(Path folder) {
        Session session = create(folder, TrackerSettings.DEFAULT);
        session.startTracking();
        session.awaitIdle();
        passes.clear();
        return session;
    }

    static Path file(Path folder) {
        return folder.resolve("work.handloom");
    }

    /** What the tracker reports of a hand that it has found. */
    protected TrackedHand result(int frame, Hand hand, TrackedHand.Origin origin, int views) {
        return new TrackedHand(hand, origin, views, 0.95, 2);
    }

    private Recording recording() {
        Image image = Image.blank(640, 480, 1);
        Arrays.fill(image.pixels(), (byte) brightness);
        return new Recording() {
            @Override
            public Rig rig() {
                return rig;
            }

            @Override
            public int frameCount() {
                return frames;
            }

            @Override
            public double framesPerSecond() {
                return 30;
            }

            @Override
            public Image raster(int frame, int camera) {
                return image;
            }

            @Override
            public boolean continuous() {
                return continuous;
            }

            @Override
            public void close() {}
        };
    }

    /** Like the real tracker it commits late; unlike it, it hands in its results even when they are not wanted. */
    private void run(Pass pass, TrackContext context) {
        passes.add(pass);
        Map<Side, Integer> stamps = new EnumMap<>(Side.class);
        pass.sides()
                .forEach(side -> stamps.compute(side, (_, _) -> stamp(context.hand(pass.from() - pass.step(), side))));
        Deque<Runnable> commits = new ArrayDeque<>();
        for (int next = pass.from(); next != pass.to() + pass.step() && !context.cancelled(); next += pass.step()) {
            int frame = next;
            beforeFrame.accept(frame);
            for (Side side : pass.sides()) {
                TrackedHand hand = step(frame, side, pass, context, stamps);
                context.preview(frame, side, hand);
                commits.add(() -> context.commit(frame, side, hand));
            }
            while (commits.size() > COMMIT_DELAY * pass.sides().size()) {
                commits.remove().run();
            }
            if (!pass.detect() && stamps.isEmpty()) {
                break;
            }
        }
        commits.forEach(Runnable::run);
    }

    private TrackedHand step(int frame, Side side, Pass pass, TrackContext context, Map<Side, Integer> stamps) {
        Guidance guidance = context.guidance(frame, side);
        TrackedHand.Origin origin = TrackedHand.Origin.EXTRAPOLATION;
        if (!continuous) {
            stamps.remove(side);
        }
        if (!guidance.boxes().isEmpty()) {
            stamps.put(side, (int) guidance.boxes().values().iterator().next().x0());
            origin = TrackedHand.Origin.EDIT;
        } else if (pass.detect() && stamps.putIfAbsent(side, DETECTED) == null) {
            origin = TrackedHand.Origin.DETECTOR;
        }
        if (guidance.absent()
                || outOfView.getOrDefault(side, FrameSet.EMPTY).contains(frame)
                || stamps.getOrDefault(side, EMPTY) == EMPTY) {
            stamps.remove(side);
            return null;
        }
        if (context.calibration().stage() == HandCalibration.Stage.ASSUMED) {
            context.calibrated(new HandCalibration(HandShape.GENERIC, mmPerUnit, HandCalibration.Stage.FITTED));
        }
        return result(frame, hand(frame, side, stamps.get(side)), origin, 0b11 & ~guidance.hiddenViews());
    }
}

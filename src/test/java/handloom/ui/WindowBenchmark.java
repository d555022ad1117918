package handloom.ui;

import static handloom.ui.WindowTimer.report;

import handloom.formats.Recordings;
import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.recording.RecordingSource;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.session.Span;
import handloom.tracking.Rehearsal;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import handloom.ui.WindowTimer.Timing;
import handloom.ui.document.FrameViewModel;
import handloom.ui.start.SessionOpener;
import handloom.ui.workbench.Workbench;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.testfx.util.WaitForAsyncUtils;

/**
 * Times the real window under real input while the real tracker runs. It takes a recording with a {@code first-box.txt},
 * or uses the sample.
 */
public final class WindowBenchmark {
    /** The tracker is kept busy from here on, while edits and steps are made before. */
    private static final int BUSY_FROM = 100;

    private final Desk desk;
    private final Workbench bench;
    private final Session session;
    private final Side side;
    private final int camera;
    private final WindowTimer timer;

    private WindowBenchmark(Desk desk, FirstBox first) {
        this.desk = desk;
        bench = desk.awaitWorkbench();
        session = bench.document().session();
        side = first.side();
        camera = session.recording().rig().indexOf(first.camera());
        timer = new WindowTimer(bench);
    }

    public static void main(String[] arguments) throws Exception {
        Path recording = arguments.length > 0 ? Path.of(arguments[0]) : SessionOpener.sample();
        Path folder = Files.createTempDirectory("handloom-benchmark");
        FirstBox first = FirstBox.of(recording);
        try (PackTrackers trackers = new PackTrackers()) {
            Session.Services services = new Session.Services(Recordings::open, trackers);
            TrackerSettings settings = TrackerSettings.DEFAULT.with(TrackerSettings.DetectorPolicy.OFF);
            Path file = folder.resolve("benchmark.handloom");
            Session.create(file, RecordingSource.of(recording), settings, services)
                    .close();
            Rehearsal.run(trackers.pack(settings.models()), TrackerSettings.DEFAULT);
            try (Desk desk = new Desk(services, folder.resolve("window.properties"))) {
                desk.open(file);
                new WindowBenchmark(desk, first).run(first);
            }
        } finally {
            Platform.exit();
        }
    }

    private void run(FirstBox first) {
        report("very first box, to all views", List.of(timer.time(this::restarted, () -> first.draw(desk, bench))));
        session.awaitIdle();
        report(
                "box, to all views (150)",
                IntStream.rangeClosed(1, 20).mapToObj(i -> resizeBox(4 * i)).toList());
        session.awaitIdle();
        report("keypoint drag, a step (16)", dragKeypoint());
        report(
                "next frame (30)",
                IntStream.range(0, 80).mapToObj(_ -> step(KeyCode.F, 1)).toList());
        report(
                "previous frame (30)",
                IntStream.range(0, 80).mapToObj(_ -> step(KeyCode.D, -1)).toList());
        play();
    }

    private void keepTrackerBusy() {
        if (!session.progress().running()) {
            Session.await(session.retrack(
                    new Span(BUSY_FROM, session.recording().frameCount() - 1),
                    session.snapshot().settings()));
        }
    }

    private boolean restarted(FrameViewModel.Shown shown) {
        TrackedHand hand = session.snapshot().hand(shown.frame(), side);
        return hand != null
                && hand.origin() == TrackedHand.Origin.EDIT
                && shown.hands().hands().contains(hand.hand());
    }

    private void goTo(int frame) {
        Desk.onFx(() -> bench.document().playback().goTo(frame));
        Desk.await(
                "a box in frame " + frame,
                () -> bench.frame().shown().get().frame() == frame
                        && bench.frame().label(camera, side).isPresent());
        keepTrackerBusy();
    }

    private Timing resizeBox(int frame) {
        goTo(frame);
        Box box = Desk.fx(() -> bench.frame().label(camera, side)).orElseThrow().box();
        Point2D corner = desk.at(camera, new Vec2(box.x0(), box.y0()));
        // With Shift the drag draws anew, whatever lies under the mouse.
        return timer.time(
                this::restarted,
                () -> desk.holding(
                        KeyCode.SHIFT, () -> desk.drag(corner, desk.at(camera, new Vec2(box.x1(), box.y1())))));
    }

    private List<Timing> dragKeypoint() {
        goTo(10);
        Hand hand = session.snapshot().hand(10, side).hand();
        Point2D tip = desk.at(
                camera,
                session.snapshot().rig().at(10).get(camera).project(hand.keypoints()[Keypoint.INDEX_TIP.ordinal()]));
        desk.move(tip);
        desk.hold(MouseButton.PRIMARY);
        List<Timing> steps = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            keepTrackerBusy();
            Point2D next = tip.add(10 * Math.cos(i / 3.0), 10 * Math.sin(i / 3.0));
            steps.add(timer.time(_ -> true, () -> desk.jump(next)));
        }
        desk.letGo(MouseButton.PRIMARY);
        return steps;
    }

    private Timing step(KeyCode key, int direction) {
        keepTrackerBusy();
        int goal = Desk.fx(() -> bench.document().frame()) + direction;
        return timer.time(shown -> shown.frame() == goal, () -> desk.push(key));
    }

    /** At four times the speed, so that the window is what limits the rate. */
    private void play() {
        Stream.of(KeyCode.UP, KeyCode.UP, KeyCode.L, KeyCode.SPACE).forEach(desk::push);
        timer.framesDrawn.set(0);
        long start = System.nanoTime();
        while (System.nanoTime() - start < 8e9) {
            keepTrackerBusy();
            WaitForAsyncUtils.sleep(100, TimeUnit.MILLISECONDS);
        }
        System.out.printf(
                Locale.ROOT,
                "%-30s %.1f frames/s%n",
                "playback (30)",
                timer.framesDrawn.get() / ((System.nanoTime() - start) / 1e9));
    }
}

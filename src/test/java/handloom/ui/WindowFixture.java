package handloom.ui;

import handloom.formats.Recordings;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.recording.VideoWriter;
import handloom.session.Edits;
import handloom.session.FakeScene;
import handloom.session.FrameSet;
import handloom.session.Label;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.session.Span;
import handloom.tracking.TrackedHand;
import handloom.ui.document.FrameViewModel;
import handloom.ui.workbench.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The window on a small real recording of two videos, with a tracker that knows where its hands are. */
abstract class WindowFixture {
    static final int FRAMES = 80;
    static final Span ALL = new Span(0, FRAMES - 1);
    static final Side LEFT = Side.LEFT;
    static final Side RIGHT = Side.RIGHT;
    static final Box RIGHT_BOX = new Box(370, 150, 500, 340);

    /** Where the right hand's views disagree: much, and a little. */
    static final Span WORST = new Span(50, 55);

    static final Span DOUBTFUL = new Span(20, 23);

    @TempDir
    static Path master;

    @TempDir
    Path folder;

    Path recording;
    Session.Services services;
    Desk desk;
    Workbench bench;

    /** While it is incomplete, the tracker stands at frame 40. */
    volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);

    @BeforeAll
    static void filmOnce() throws IOException {
        film(master.resolve("video.mp4"), FRAMES);
    }

    /** Plain grey, brighter with every frame. */
    static void film(Path file, int frames) throws IOException {
        try (VideoWriter video = new VideoWriter(file, 640, 480, 30, 30)) {
            for (int frame = 0; frame < frames; frame++) {
                Image image = Image.blank(640, 480, 1);
                Arrays.fill(image.pixels(), (byte) (20 + 2 * frame));
                video.write(image);
            }
        }
    }

    @BeforeEach
    void openWindow() throws Exception {
        recording = record("take", "cam0", "cam1");
        FakeScene scene = new FakeScene() {
            @Override
            protected TrackedHand result(int frame, Hand hand, TrackedHand.Origin origin, int views) {
                if (frame == 40) {
                    gate.join();
                }
                double residualMm =
                        hand.side() == LEFT ? 2 : WORST.contains(frame) ? 20 : DOUBTFUL.contains(frame) ? 8 : 2;
                return new TrackedHand(FakeScene.hand(frame, hand.side()), origin, views, 0.95, residualMm);
            }
        };
        services = new Session.Services(Recordings::open, scene.services().trackers());
        desk = new Desk(services, folder.resolve("window.properties"));
    }

    @AfterEach
    void closeWindow() {
        gate.complete(true);
        desk.close();
    }

    Path record(String name, String... cameras) throws IOException {
        Path made = Files.createDirectory(folder.resolve(name));
        for (String camera : cameras) {
            Files.copy(master.resolve("video.mp4"), made.resolve(camera + ".mp4"));
        }
        Calibrations.write(FakeScene.RIG, made.resolve("camchain.yaml"));
        return made;
    }

    void restart() throws Exception {
        desk.close();
        desk = new Desk(services, folder.resolve("window.properties"));
    }

    void openRecording() {
        desk.open(recording);
        bench = desk.awaitWorkbench();
    }

    /** Opens the recording and has the right hand tracked from a box in frame 0 of the first view. */
    void openAndTrack() {
        openRecording();
        desk.drawBox(0, RIGHT_BOX);
        awaitState("the tracked hand", now -> now.trackedFrames(RIGHT).size() == FRAMES);
    }

    Session session() {
        return bench.document().session();
    }

    /** Waits for a state of the session, and then for the tracker to rest and the window to show it. */
    Snapshot awaitState(String what, Predicate<Snapshot> condition) {
        Desk.await(what, () -> condition.test(session().snapshot()));
        session().awaitIdle();
        Desk.await("the window to catch up", () -> {
            Snapshot now = session().snapshot();
            FrameViewModel.Shown shown = bench.frame().shown().get();
            return bench.document().snapshot().get().equals(now)
                    && !bench.document().progress().get().running()
                    && shown.frame() == bench.document().frame()
                    && shown.labels().equals(now.labels(shown.frame()))
                    && shown.edits().equals(now.edits().at(shown.frame()));
        });
        return session().snapshot();
    }

    void awaitEdits(Function<Edits, FrameSet> marked, Span... spans) {
        awaitState(
                "marks over " + List.of(spans),
                now -> marked.apply(now.edits()).spans().equals(List.of(spans)));
    }

    void goTo(int frame) {
        desk.click(desk.atFrame(frame, -1));
        awaitFrame(frame);
    }

    void awaitFrame(int frame) {
        Desk.await(
                "frame " + frame,
                () -> bench.document().frame() == frame
                        && bench.frame().shown().get().frame() == frame);
    }

    void select(Span span, Side side) {
        desk.drag(desk.atFrame(span.first(), side.ordinal()), desk.atFrame(span.last(), side.ordinal()));
        awaitFrame(span.last());
    }

    void hover(int camera) {
        desk.move(desk.at(camera, new Vec2(20, 100)));
    }

    static Optional<Label> label(Snapshot snapshot, int frame, int camera, Side side) {
        return snapshot.labels(frame).stream()
                .filter(label -> label.camera() == camera && label.side() == side)
                .findFirst();
    }

    /** The mouse moves by whole screen pixels, each of which is under two of the image's. */
    static boolean near(Box box, Box expected) {
        return Stream.of(
                        box.x0() - expected.x0(),
                        box.y0() - expected.y0(),
                        box.x1() - expected.x1(),
                        box.y1() - expected.y1())
                .allMatch(difference -> Math.abs(difference) < 3);
    }

    void awaitDrawnBox(int frame, int camera, Side side, Box expected) {
        awaitState(
                "a drawn box at " + expected,
                now -> label(now, frame, camera, side)
                        .filter(label -> label.source() == Label.Source.DRAWN && near(label.box(), expected))
                        .isPresent());
    }
}

package handloom.session;

import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Times a session of 100,000 frames with two hands, apart from decoding and tracking. Run it on a quiet machine. */
public final class SessionBenchmark {
    private static final int FRAMES = 100_000;

    private SessionBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createTempDirectory("handloom");
        FakeScene scene = new FakeScene();
        scene.frames = FRAMES;
        time("store every frame", 1, _ -> scene.tracked(folder).close());
        System.out.println("file: " + (Files.size(FakeScene.file(folder)) >> 20) + " MB");
        time(
                "reopen",
                1,
                _ -> Session.open(FakeScene.file(folder), scene.services()).close());
        long heap = usedHeap();
        try (Session session = Session.open(FakeScene.file(folder), scene.services())) {
            System.out.println("heap: " + ((usedHeap() - heap) >> 20) + " MB");
            time("review queue", 1, _ -> ReviewQueue.of(session.snapshot()));
            time("labels of a frame", 1000, i -> session.snapshot().labels(i));
            time(
                    "step of a keypoint drag",
                    200,
                    i -> session.snapshot()
                            .withPin(new Edit.Pin(
                                    500, 0, Side.RIGHT, Keypoint.INDEX_TIP, new Vec2(400 + i / 4.0, 300))));
            time("approve, saved", 20, i -> Session.await(session.add(new Edit.Approved(Side.LEFT, Span.of(2 * i)))));
            time("box, saved", 20, i -> Session.await(session.add(FakeScene.box(50_000, Side.RIGHT, i + 1))));
            session.awaitIdle();
            time("undo of a whole track", 1, _ -> Session.await(session.undo()));
            List<Edit.DrawnBox> boxes = IntStream.range(0, FRAMES / 5)
                    .mapToObj(i -> FakeScene.box(5 * i, Side.RIGHT, 1))
                    .toList();
            time("import " + boxes.size() + " boxes", 1, _ -> Session.await(session.apply("Import", boxes, List.of())));
            time("store their tracks", 1, _ -> session.awaitIdle());
        } finally {
            for (Path path : List.of(FakeScene.file(folder), folder.resolve("recording"), folder)) {
                Files.delete(path);
            }
        }
    }

    private static void time(String name, int repeats, IntConsumer task) {
        long started = System.nanoTime();
        IntStream.range(0, repeats).forEach(task);
        System.out.printf(Locale.ROOT, "%s: %.2f ms%n", name, (System.nanoTime() - started) / 1e6 / repeats);
    }

    private static long usedHeap() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}

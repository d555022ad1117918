package handloom.ui;

import static handloom.ui.WindowTimer.report;

import handloom.formats.Recordings;
import handloom.formats.labels.ExportFormat;
import handloom.session.Edit;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.ui.WindowTimer.Timing;
import handloom.ui.document.FrameViewModel;
import handloom.ui.workbench.Workbench;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;
import org.apache.commons.io.FileUtils;
import org.bytedeco.javacpp.Pointer;

/** Times what users do in the real window with a copy of a tracked session, of any size. */
public final class WindowTour {
    private static final int TRIES = 20;

    private final Desk desk;
    private final Workbench bench;
    private final WindowTimer timer;

    private WindowTour(Desk desk) {
        this.desk = desk;
        bench = desk.awaitWorkbench();
        timer = new WindowTimer(bench);
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("handloom-benchmark");
        Path file = Files.copy(Path.of(arguments[0]), folder.resolve("tour.handloom"));
        try (PackTrackers trackers = new PackTrackers();
                Desk desk = new Desk(new Session.Services(Recordings::open, trackers), folder.resolve("settings"))) {
            lasting("open, to the pictures", () -> {
                desk.open(file);
                desk.awaitWorkbench();
            });
            WindowTour tour = new WindowTour(desk);
            tour.browse();
            tour.edit();
            tour.exportAndEvaluate(folder.resolve("keypoints.csv"));
        } finally {
            Platform.exit();
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private void browse() {
        Random random = new Random(1);
        int frames = bench.document().session().recording().frameCount();
        report(
                "click in the timeline",
                IntStream.range(0, TRIES)
                        .map(i -> i % 2 * frames / 2 + random.nextInt(frames / 3))
                        .mapToObj(frame -> {
                            int before = shown();
                            return timer.time(
                                    shown -> shown.frame() != before, () -> desk.click(desk.atFrame(frame, -1)));
                        })
                        .toList());
        report(
                "next frame",
                IntStream.range(0, TRIES).mapToObj(i -> step(KeyCode.F)).toList());
        report(
                "previous frame",
                IntStream.range(0, 2 * TRIES).mapToObj(i -> step(KeyCode.D)).toList());
    }

    private int shown() {
        return Desk.fx(() -> bench.frame().shown().get().frame());
    }

    private Timing step(KeyCode key) {
        int before = shown();
        return timer.time(shown -> shown.frame() != before, () -> desk.push(key));
    }

    private void edit() {
        List<Timing> edits = new ArrayList<>();
        List<Timing> undos = new ArrayList<>();
        for (int i = 0; i < TRIES; i++) {
            edits.add(timer.time(WindowTour::discarded, () -> desk.push(KeyCode.SHIFT, KeyCode.DELETE)));
            undos.add(timer.time(shown -> !discarded(shown), () -> desk.push(KeyCode.CONTROL, KeyCode.Z)));
        }
        report("discard a frame", edits);
        report("undo", undos);
    }

    private static boolean discarded(FrameViewModel.Shown shown) {
        return shown.edits().stream().anyMatch(Edit.Discarded.class::isInstance);
    }

    private void exportAndEvaluate(Path table) {
        desk.push(KeyCode.CONTROL, KeyCode.E);
        desk.choose("#format", "keypoints3d  –  " + ExportFormat.KEYPOINTS3D.description());
        desk.type("#destination", table.toString());
        lasting("export keypoints3d", () -> {
            desk.click("#write");
            Desk.await(
                    "the export",
                    () -> bench.document().messages().status().get().startsWith("Wrote"));
        });
        memory();
        desk.push(KeyCode.F5);
        desk.picks.add(table);
        lasting("read it as truth, and evaluate", () -> {
            desk.click("#chooseTruth");
            desk.awaitText("#verdict", "0.00 mm mean error");
        });
        memory();
    }

    private static void memory() {
        System.out.printf(Locale.ROOT, "%-30s %d MB%n", "process", Pointer.physicalBytes() / 1_000_000);
    }

    private static void lasting(String name, Runnable action) {
        long start = System.nanoTime();
        action.run();
        System.out.printf(Locale.ROOT, "%-30s %.0f ms%n", name, (System.nanoTime() - start) / 1e6);
    }
}

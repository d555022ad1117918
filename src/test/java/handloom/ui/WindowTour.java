package handloom.ui;

import static handloom.ui.WindowTimer.report;

import handloom.formats.Recordings;
import handloom.formats.labels.ExportFormat;
import handloom.formats.labels.ImportFormat;
import handloom.session.Edit;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.ui.WindowTimer.Timing;
import handloom.ui.document.FrameViewModel;
import handloom.ui.workbench.Workbench;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.input.KeyCode;
import org.apache.commons.io.FileUtils;

/** Times what users do in the real window with a copy of a tracked session, of any size. */
public final class WindowTour {
    private static final int TRIES = 20;
    private static final int FRAMES_WITH_IMAGES = 30;

    private final Desk desk;
    private final Path folder;
    private final Workbench bench;
    private final WindowTimer timer;

    WindowTour(Desk desk, Path folder) {
        this.desk = desk;
        this.folder = folder;
        bench = desk.awaitWorkbench();
        timer = new WindowTimer(bench);
    }

    /** SESSION BOARD, the latter a recording of a ChArUco board with 3 by 4 corners. */
    public static void main(String[] arguments) throws Exception {
        onCopyOf(Path.of(arguments[0]), (desk, file, folder) -> {
            lasting("open, to the pictures", () -> {
                desk.open(file);
                desk.awaitWorkbench();
            });
            desk.choose("File", "Close, and show recent sessions");
            lasting("reopen", () -> {
                desk.open(file);
                desk.awaitWorkbench();
            });
            WindowTour tour = new WindowTour(desk, folder);
            tour.browse();
            tour.edit();
            Stream.of(ExportFormat.values()).forEach(tour::export);
            memory();
            tour.evaluate();
            memory();
            Stream.of(ImportFormat.values()).forEach(tour::importAndUndo);
            memory();
            tour.calibrate(Path.of(arguments[1]));
            memory();
        });
    }

    /** What a benchmark does in a window, with a copy of a session and a folder for its other files. */
    interface Work {
        void run(Desk desk, Path file, Path folder) throws Exception;
    }

    static void onCopyOf(Path session, Work work) throws Exception {
        Path folder = Files.createTempDirectory("handloom-benchmark");
        try (PackTrackers trackers = new PackTrackers();
                Desk desk = new Desk(new Session.Services(Recordings::open, trackers), folder.resolve("settings"))) {
            work.run(desk, Files.copy(session, folder.resolve("copy.handloom")), folder);
        } finally {
            Platform.exit();
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    void browse() {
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
                IntStream.range(0, TRIES).mapToObj(_ -> step(KeyCode.F)).toList());
        report(
                "previous frame",
                IntStream.range(0, 2 * TRIES).mapToObj(_ -> step(KeyCode.D)).toList());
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

    private Path target(ExportFormat format) {
        return folder.resolve(format.fileName());
    }

    void export(ExportFormat format) {
        boolean images = format.alwaysHasImages();
        desk.push(KeyCode.CONTROL, KeyCode.E);
        desk.choose("#format", format.label() + "  –  " + format.description());
        desk.fill(
                "#last",
                (images
                                ? FRAMES_WITH_IMAGES
                                : bench.document().session().recording().frameCount())
                        - 1);
        desk.fill("#destination", target(format));
        lasting("export " + format.label() + (images ? ", " + FRAMES_WITH_IMAGES + " frames" : ""), () -> {
            desk.click("#write");
            Desk.await("the export", () -> !desk.has(".dialog-sheet"));
        });
    }

    private void evaluate() {
        desk.push(KeyCode.F5);
        desk.picks.add(target(ExportFormat.KEYPOINTS3D));
        lasting("eval", () -> {
            desk.click("#chooseTruth");
            desk.awaitText("#verdict", "0.00 mm mean error");
        });
    }

    private void importAndUndo(ImportFormat format) {
        Session session = bench.document().session();
        desk.push(KeyCode.CONTROL, KeyCode.I);
        desk.choose("#format", format.description());
        desk.fill("#source", target(ExportFormat.valueOf(format.name())));
        lasting("import " + format.label(), () -> {
            desk.click("#read");
            Desk.await(
                    "the import",
                    () -> session.undoName().isPresent()
                            && bench.document().messages().status().get().startsWith("Imported"));
        });
        lasting("undo import " + format.label(), () -> {
            desk.push(KeyCode.CONTROL, KeyCode.Z);
            Desk.await("the undo", () -> session.undoName().isEmpty());
        });
    }

    private void calibrate(Path board) {
        desk.choose("File", "Calibrate cameras…");
        desk.fill(".dialog-sheet #recording", board);
        desk.fill(".dialog-sheet #across", 3);
        desk.fill(".dialog-sheet #down", 4);
        desk.fill(".dialog-sheet #file", folder.resolve("rig.toml"));
        lasting("calibrate", () -> {
            desk.click("#start");
            desk.awaitText("#summary", "RMS error");
        });
    }

    static void memory() {
        System.out.printf(Locale.ROOT, "%-30s %.0f MB%n", "peak memory", megabytes("VmHWM"));
    }

    /** One of the process's sizes, as Linux names them. */
    static double megabytes(String name) {
        try {
            String status = Files.readString(Path.of("/proc/self/status"));
            return Long.parseLong(status.replaceFirst("(?s).*" + name + ":\\s*(\\d+).*", "$1")) * 1.024e-3;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void lasting(String name, Runnable action) {
        long start = System.nanoTime();
        action.run();
        System.out.printf(Locale.ROOT, "%-30s %.0f ms%n", name, (System.nanoTime() - start) / 1e6);
    }
}

package handloom.ui.calibrate;

import handloom.calibration.Exposure;
import handloom.calibration.Moment;
import handloom.calibration.PictureCoverage;
import handloom.calibration.RigSolution;
import handloom.geometry.Box;
import handloom.geometry.Intrinsics;
import handloom.hand.Side;
import handloom.live.LiveSupply;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.Overlay;
import handloom.ui.camera.Sketch;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Messages;
import handloom.ui.common.Palette;
import handloom.ui.common.Picture;
import handloom.ui.common.Prompts;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.paint.Color;

/** A calibration under way: it gathers views, solves, and shows what it has. */
final class CalibrationViewModel implements Overlay {
    // A cell of the coverage grid is at its greenest with this many points.
    private static final double FULL_CELL = 20;

    final CalibrateForm.Task task;
    final Jobs jobs;
    final CameraGridViewModel grid;
    final BooleanProperty gathering = new SimpleBooleanProperty();
    final IntegerProperty distinct = new SimpleIntegerProperty();
    final BooleanProperty saved = new SimpleBooleanProperty();
    final ObjectProperty<Optional<RigSolution>> solution = new SimpleObjectProperty<>(Optional.empty());

    private final AtomicBoolean showing = new AtomicBoolean();
    private final LatestJob loader;
    private final List<Picture.Series> series = Picture.Series.forEachCamera();
    private List<PictureCoverage> coverage = List.of();
    private Optional<Moment> shown = Optional.empty();

    CalibrationViewModel(CalibrateForm.Task task, Jobs jobs) {
        this.task = task;
        this.jobs = jobs;
        grid = new CameraGridViewModel(task.supply().cameras());
        grid.overlays().add(this);
        loader = new LatestJob(jobs.workers());
    }

    boolean live() {
        return task.supply() instanceof LiveSupply;
    }

    /** Until the pictures run out or {@link Jobs#stop}; then it solves. Views that it has are kept. */
    void gather() {
        solution.set(Optional.empty());
        gathering.set(true);
        jobs.run(
                () -> {
                    try {
                        task.supply().feed(task.survey(), this::looked, jobs::stopped);
                    } finally {
                        jobs.workers().window().execute(() -> gathering.set(false));
                    }
                    return true;
                },
                _ -> jobs.run(() -> task.procedure().solve(task.survey()), solved -> {
                    saved.set(false);
                    solution.set(Optional.of(solved));
                }));
    }

    /** Exposures that come while the window is still taking in the last one are not shown. */
    private void looked(Exposure exposure, Moment moment, double shareDone) {
        if (showing.getAndSet(true)) {
            return;
        }
        Pictures pictures = Pictures.of(exposure, series);
        List<Moment> moments = task.survey().moments();
        List<PictureCoverage> covered = IntStream.range(0, grid.views().size())
                .mapToObj(task.survey()::coverage)
                .toList();
        jobs.workers().window().execute(() -> {
            showing.set(false);
            coverage = covered;
            distinct.set(moments.size());
            shown = Optional.of(moment);
            jobs.progress.set(live() ? -1 : shareDone);
            grid.views()
                    .forEach(view -> view.remark()
                            .set("views: %d, covered: %.0f%%"
                                    .formatted(
                                            moments.stream()
                                                    .filter(one -> one.seenBy(view.index()))
                                                    .count(),
                                            100 * covered.get(view.index()).share())));
            pictures.showIn(grid);
        });
    }

    void showFrame(int frame) {
        loader.submit(() -> Pictures.of(task.supply().again(frame)), pictures -> {
            shown = task.survey().moments().stream()
                    .filter(moment -> moment.frame() == frame)
                    .findFirst();
            pictures.showIn(grid);
        });
    }

    /** Asks before it replaces a file. */
    void save(Prompts prompts, Messages messages) {
        RigSolution solved = solution.get().orElseThrow();
        Runnable write = () -> jobs.run(
                () -> {
                    solved.write(task.file());
                    return true;
                },
                _ -> {
                    saved.set(true);
                    messages.succeed("Saved " + task.file());
                });
        jobs.run(() -> Files.exists(task.file()), exists -> {
            if (exists) {
                prompts.ask(
                        "Replace " + task.file().getFileName() + "?",
                        task.file() + " exists already.",
                        new Prompts.Choice("Replace", write));
            } else {
                write.run();
            }
        });
    }

    @Override
    public void paint(Sketch sketch) {
        if (!coverage.isEmpty()) {
            paintCoverage(sketch, coverage.get(sketch.camera()).counts());
        }
        shown.ifPresent(moment -> {
            sketch.pen(Palette.of(Side.RIGHT), 1);
            moment.sightings().get(sketch.camera()).matches().forEach(match -> sketch.dot(match.pixel(), 2));
            solution.get().ifPresent(solved -> SolutionPane.ringOutliers(sketch, solved, moment.frame()));
        });
    }

    private void paintCoverage(Sketch sketch, int[] counts) {
        Intrinsics size = task.supply().cameras().get(sketch.camera()).intrinsics();
        double width = (double) size.width() / PictureCoverage.COLUMNS;
        double height = (double) size.height() / PictureCoverage.ROWS;
        for (int cell = 0; cell < counts.length; cell++) {
            int row = cell / PictureCoverage.COLUMNS;
            double x = cell % PictureCoverage.COLUMNS * width;
            Box box = sketch.placement().toScreen(new Box(x, row * height, x + width, (row + 1) * height));
            sketch.pen(
                    counts[cell] == 0
                            ? Color.TRANSPARENT
                            : Palette.faded(Palette.APPROVED, 0.12 + 0.16 * Math.min(1, counts[cell] / FULL_CELL)),
                    1);
            sketch.graphics().fillRect(box.x0(), box.y0(), box.width() - 1, box.height() - 1);
        }
    }
}

package handloom.ui.calibrate;

import handloom.BadInputException;
import handloom.calibration.Fingertips;
import handloom.calibration.RecordedSupply;
import handloom.calibration.Registration;
import handloom.formats.Keypoints2d;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.inference.ModelPack;
import handloom.tracking.TrackerSettings;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.camera.ViewportModel;
import handloom.ui.common.Changes;
import handloom.ui.common.Fields;
import handloom.ui.common.HandsInRig;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Words;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Fingertips being marked in a recording, and the registration that follows from them. */
final class SensorViewModel {
    /** How many frames the user is led through. */
    private static final int FRAMES_TO_MARK = 10;

    private record Shown(Pictures pictures, HandsInRig hands) {}

    final Jobs jobs;
    final CameraGridViewModel grid;
    final IntegerProperty frame = new SimpleIntegerProperty();
    final ObjectProperty<Side> side = new SimpleObjectProperty<>(Side.RIGHT);
    final ObjectProperty<Keypoint> finger = new SimpleObjectProperty<>(Keypoint.THUMB_TIP);
    final StringProperty offset = new SimpleStringProperty("");
    final ObjectProperty<Optional<Registration>> registration = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<HandsInRig> hands = new SimpleObjectProperty<>(new HandsInRig(List.of(), List.of(), Map.of()));

    private final SensorForm.Task task;
    private final LatestJob loader;
    private List<Keypoints2d.Point> clicked;
    private List<Keypoints2d.Point> tracked = List.of();
    private int shownFrame;

    SensorViewModel(SensorForm.Task task, Jobs jobs) {
        this.task = task;
        this.jobs = jobs;
        grid = new CameraGridViewModel(task.recording().rig().cameras());
        loader = new LatestJob(jobs.workers());
        clicked = task.clicks();
        Changes.on(this::load, frame, registration);
        Changes.on(() -> finger.set(Keypoint.THUMB_TIP), frame, side);
        offset.subscribe((_, _) -> registration.set(Optional.empty()));
        changed();
        load();
    }

    int frameCount() {
        return task.recording().frameCount();
    }

    /** The frame whose pictures are on the screen, which is the one that a click belongs to. */
    int shownFrame() {
        return shownFrame;
    }

    void step(int frames) {
        frame.set(Math.max(0, Math.min(frameCount() - 1, frame.get() + frames)));
    }

    void leap(int direction) {
        step(direction * Math.max(1, frameCount() / FRAMES_TO_MARK));
    }

    void nextFinger() {
        finger.set(Fingertips.ALL.get((Fingertips.ALL.indexOf(finger.get()) + 1) % Fingertips.ALL.size()));
    }

    /** A click stands instead of the tracker's point for the same fingertip. */
    List<Keypoints2d.Point> points() {
        Set<List<Object>> taken = clicked.stream().map(SensorViewModel::key).collect(Collectors.toSet());
        return Stream.concat(clicked.stream(), tracked.stream().filter(point -> !taken.contains(key(point))))
                .toList();
    }

    List<Keypoints2d.Point> shownPoints(int camera) {
        return points().stream()
                .filter(point -> point.frame() == shownFrame && point.camera() == camera)
                .toList();
    }

    private static List<Object> key(Keypoints2d.Point point) {
        return List.of(point.frame(), point.camera(), point.side(), point.keypoint());
    }

    void place(Keypoints2d.Point point) {
        keep(Stream.concat(clicked.stream().filter(other -> !key(other).equals(key(point))), Stream.of(point))
                .toList());
    }

    void remove(Keypoints2d.Point point) {
        tracked =
                tracked.stream().filter(other -> !key(other).equals(key(point))).toList();
        keep(clicked.stream().filter(other -> !other.equals(point)).toList());
    }

    /** Clicks are a person's work, so each goes to disk at once. */
    private void keep(List<Keypoints2d.Point> clicks) {
        clicked = clicks;
        jobs.workers()
                .run(() -> Fingertips.write(clicks, task.recording().rig(), Registration.clicksFor(task.session())));
        changed();
    }

    void track() {
        jobs.run(
                () -> {
                    try (ModelPack pack = ModelPack.load(TrackerSettings.DEFAULT.models())) {
                        return Fingertips.tracked(
                                task.recording(),
                                pack,
                                (_, _, share) -> jobs.workers().window().execute(() -> jobs.progress.set(share)),
                                jobs::stopped);
                    }
                },
                found -> {
                    tracked = found;
                    changed();
                    solve();
                });
    }

    void solve() {
        try {
            Double known = Fields.optionalNumber("The time offset", offset.get());
            List<Keypoints2d.Point> points = points();
            jobs.run(
                    () -> Registration.solve(task.recording(), task.sensor(), points, known),
                    solved -> registration.set(Optional.of(solved)));
        } catch (BadInputException e) {
            jobs.problem.set(Words.of(e));
        }
    }

    void createSession(Consumer<Path> open) {
        Registration solved = registration.get().orElseThrow();
        jobs.run(() -> solved.save(task.recording(), task.source(), task.session()), _ -> open.accept(task.session()));
    }

    private void changed() {
        registration.set(Optional.empty());
        List<Keypoints2d.Point> points = points();
        for (ViewportModel view : grid.views()) {
            List<Keypoints2d.Point> own = points.stream()
                    .filter(point -> point.camera() == view.index())
                    .toList();
            view.remark()
                    .set("fingertips: %d, frames: %d"
                            .formatted(
                                    own.size(),
                                    own.stream()
                                            .map(Keypoints2d.Point::frame)
                                            .distinct()
                                            .count()));
        }
        grid.redraw();
    }

    private void load() {
        int wanted = frame.get();
        Optional<Registration> solved = registration.get();
        loader.submit(
                () -> new Shown(
                        Pictures.of(new RecordedSupply(task.recording()).again(wanted)),
                        new HandsInRig(
                                solved.map(one -> one.solution().cameras()).orElse(List.of()),
                                solved.stream()
                                        .flatMap(one -> Arrays.stream(Side.values())
                                                .flatMap(which ->
                                                        Stream.ofNullable(one.hand(task.recording(), wanted, which))))
                                        .toList(),
                                Map.of())),
                shown -> {
                    shownFrame = shown.pictures().frame();
                    hands.set(shown.hands());
                    shown.pictures().showIn(grid);
                });
    }
}

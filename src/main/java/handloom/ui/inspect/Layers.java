package handloom.ui.inspect;

import handloom.geometry.Camera;
import handloom.geometry.Ray;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.session.Snapshot;
import handloom.tracking.Inspection;
import handloom.tracking.TrackedHand;
import handloom.ui.camera.ViewportModel;
import handloom.ui.common.Changes;
import handloom.ui.common.Commands;
import handloom.ui.common.LineColours;
import handloom.ui.common.Palette;
import handloom.ui.document.SessionViews;
import handloom.ui.evaluate.TruthViewModel;
import handloom.ui.scene.Figures;
import handloom.ui.scene.SceneViewModel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** What can be laid over the 3D pane: trails, rays, the truth and another run; and looking through a camera. */
public final class Layers {
    private static final int TRAIL_FRAMES = 30;
    private static final int RAY_PIECES = 12;
    private static final int[] WRIST_AND_TIPS = {0, 4, 8, 12, 16, 20};

    private final SessionViews views;
    private final InspectorViewModel inspector;
    private final BooleanProperty trails = new SimpleBooleanProperty();
    private final BooleanProperty rays = new SimpleBooleanProperty();
    private final BooleanProperty ghost = new SimpleBooleanProperty();
    private final BooleanProperty through = new SimpleBooleanProperty();

    /** @param other the run to show beside the active one */
    public Layers(
            SessionViews views,
            InspectorViewModel inspector,
            TruthViewModel truth,
            ObservableValue<Optional<Snapshot>> other) {
        this.views = views;
        this.inspector = inspector;
        SceneViewModel scene = views.scene();
        List<Ghost> ghosts = List.of(
                new Ghost(
                        views,
                        LineColours.TRUTH,
                        (frame, side) -> truth.loaded()
                                .get()
                                .filter(_ -> ghost.get())
                                .map(loaded -> loaded.keypoints().at(frame, side))
                                .orElse(Map.of())),
                new Ghost(
                        views,
                        LineColours.ALTERNATIVE,
                        (frame, side) -> other.getValue()
                                .map(run -> run.hand(frame, side))
                                .map(tracked -> Ghost.keypointsOf(tracked.hand()))
                                .orElse(Map.of())));
        views.grid().overlays().addAll(ghosts);
        scene.contents().addAll(List.of(this::addTrails, this::addRays, this::addBones));
        scene.contents().addAll(ghosts);
        inspector.viewedWhile(rays);
        ghost.subscribe((_, shown) -> {
            if (shown) {
                truth.find(() -> views.document().messages().say(TruthViewModel.NONE));
            }
        });
        Changes.on(
                () -> {
                    scene.seeThrough()
                            .set(rays.get() || ghost.get() || other.getValue().isPresent());
                    views.redraw();
                },
                trails,
                rays,
                ghost,
                truth.loaded(),
                other,
                inspector.report());
        Changes.on(this::placeEye, through, views.frame().hands(), views.grid().active());
        views.grid().views().forEach(view -> Changes.on(this::placeEye, view.framing()));
        scene.orbit().subscribe((before, after) -> {
            if (before.yaw() != after.yaw() || before.pitch() != after.pitch()) {
                through.set(false);
            }
        });
    }

    public void addTo(Commands.Group group) {
        group.toggle("trails", "Trails", trails);
        group.toggle("rays", "Rays", rays);
        group.toggle("ghost", "Truth as a ghost", ghost);
        group.toggle("through", "Look through this camera", through);
    }

    /** In the active camera's place, and rolled as its picture is turned. */
    private void placeEye() {
        List<Camera> cameras = views.frame().hands().getValue().cameras();
        ViewportModel view = views.grid().activeView();
        Rigid roll = new Rigid(Rotation.about(Vec3.Z, view.framing().get().quarterTurns() * Math.PI / 2), Vec3.ZERO);
        views.scene()
                .through()
                .set(
                        through.get() && !cameras.isEmpty()
                                ? Optional.of(cameras.get(view.index()))
                                        .map(camera -> camera.at(roll.times(camera.cameraFromWorld())))
                                : Optional.empty());
    }

    private void addTrails(Figures figures) {
        Snapshot snapshot = views.document().snapshot().get();
        if (!trails.get() || !snapshot.continuous()) {
            return;
        }
        for (Side side : Side.values()) {
            Vec3[] later = null;
            for (int age = 0; age <= TRAIL_FRAMES; age++) {
                TrackedHand tracked = snapshot.hand(views.shownFrame() - age, side);
                Vec3[] earlier = tracked == null ? null : tracked.hand().keypoints();
                if (earlier != null && later != null) {
                    for (int k : WRIST_AND_TIPS) {
                        figures.lines()
                                .add(new Figures.Line(
                                        earlier[k],
                                        later[k],
                                        Palette.of(side),
                                        0.85 * (1 - age / (TRAIL_FRAMES + 1.0))));
                    }
                }
                later = earlier;
            }
        }
    }

    /** From each camera that was used through what it saw, to a little past the hand. */
    private void addRays(Figures figures) {
        InspectorViewModel.Report report = inspector.report().get().orElse(null);
        TrackedHand result = report == null ? null : report.inspection().result();
        if (!rays.get() || report == null || result == null || report.frame() != views.shownFrame()) {
            return;
        }
        Vec3[] keypoints = result.hand().keypoints();
        for (Inspection.ViewReport view : report.inspection().views()) {
            if (view.used() != null) {
                for (int k : WRIST_AND_TIPS) {
                    Ray ray = view.used().observation().ray(k);
                    // In pieces, since the pane drops a line that starts behind the eye.
                    double piece = 1.05 * keypoints[k].distance(ray.origin()) / RAY_PIECES;
                    for (int i = 0; i < RAY_PIECES; i++) {
                        figures.lines()
                                .add(new Figures.Line(
                                        ray.at(i * piece), ray.at((i + 1) * piece), LineColours.of(view.index()), 0.6));
                    }
                }
            }
        }
    }

    private void addBones(Figures figures) {
        if (views.scene().seeThrough().get()) {
            for (Hand hand : views.frame().hands().getValue().hands()) {
                Ghost.bones(
                        Ghost.keypointsOf(hand),
                        (from, to) -> figures.lines().add(new Figures.Line(from, to, Palette.of(hand.side()), 1)));
            }
        }
    }
}

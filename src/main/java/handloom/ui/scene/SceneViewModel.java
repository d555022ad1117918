package handloom.ui.scene;

import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.ui.common.Changes;
import handloom.ui.common.HandsInRig;
import handloom.ui.common.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The content of the 3D pane and the eye that looks at it, which keeps the hands in sight. It needs no session. */
public final class SceneViewModel {
    private static final double VERTICAL_FIELD = Math.toRadians(36);

    /** How far hands may stray before the eye goes after them. */
    private static final double SLACK_MM = 35;

    private static final double HAND_RADIUS_MM = 135;
    private static final double RESTING_DISTANCE_MM = 250;

    private final ObservableValue<HandsInRig> hands;
    private final Supplier<Vec3> up;
    private final List<SceneContent> contents = new ArrayList<>();
    private final ObjectProperty<Orbit> orbit = new SimpleObjectProperty<>(Orbit.START);
    private final ObjectProperty<Optional<Side>> resting = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Camera>> through = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanProperty seeThrough = new SimpleBooleanProperty();
    private final IntegerProperty redraws = new SimpleIntegerProperty();
    private final Vec3 ahead;
    private Vec3 target;
    private double radius = HAND_RADIUS_MM;

    /** Starts with the hands, the cameras and a floor; {@code up} need only be roughly so. */
    public SceneViewModel(ObservableValue<HandsInRig> hands, List<Camera> cameras, Supplier<Vec3> up) {
        this.hands = hands;
        this.up = up;
        Vec3[] axes = cameras.stream()
                .map(camera -> camera.cameraFromWorld().rotation().inverse().apply(Vec3.Z))
                .toArray(Vec3[]::new);
        ahead = Vec3.mean(axes).norm() > 0.3 ? Vec3.mean(axes).unit() : axes[0];
        target = Vec3.mean(cameras.stream().map(Camera::position).toArray(Vec3[]::new))
                .plus(ahead.times(RESTING_DISTANCE_MM));
        contents.add(figures -> Scenery.floor(figures, target, heading()));
        contents.add(figures -> hands.getValue().cameras().stream()
                .filter(camera -> through.get()
                        .filter(eye -> eye.name().equals(camera.name()))
                        .isEmpty())
                .forEach(camera -> Scenery.camera(figures, camera)));
        contents.add(this::addHands);
        hands.subscribe(now -> keepInSight(now.hands()));
        Changes.on(this::redraw, hands, orbit, resting, through, seeThrough);
    }

    public List<SceneContent> contents() {
        return contents;
    }

    public ObjectProperty<Orbit> orbit() {
        return orbit;
    }

    /** The hand to show at rest while there is no other. */
    public ObjectProperty<Optional<Side>> resting() {
        return resting;
    }

    /** A camera in whose place the eye stands, turned towards the hands. */
    public ObjectProperty<Optional<Camera>> through() {
        return through;
    }

    /** Lets the lines inside and behind the hands show. */
    public BooleanProperty seeThrough() {
        return seeThrough;
    }

    /** Says that some content has changed. */
    public void redraw() {
        redraws.set(redraws.get() + 1);
    }

    IntegerProperty redraws() {
        return redraws;
    }

    Figures figures() {
        Figures figures = new Figures();
        contents.forEach(content -> content.addTo(figures));
        return figures;
    }

    /** The pinhole camera of a pane of this size. */
    Camera eye(int width, int height) {
        double focal = height / (2 * Math.tan(VERTICAL_FIELD / 2));
        // Hands mostly part sideways, so a wide pane need not back away as far.
        double distance = focal
                * Math.max(2 * HAND_RADIUS_MM / Math.min(width, height), 2 * radius / Math.min(width, 1.5 * height));
        Rigid worldFromEye = orbit.get().worldFromEye(heading(), target, distance);
        if (through.get().isPresent()) {
            Camera camera = through.get().get();
            Vec3 sight = target.plus(orbit.get().shift()).minus(camera.position());
            worldFromEye = new Rigid(
                    Rotation.looking(
                            sight, camera.cameraFromWorld().rotation().inverse().apply(Vec3.Y)),
                    camera.position());
            focal *= sight.norm() / (distance * orbit.get().zoom());
        }
        return new Camera(
                "eye",
                new Intrinsics(width, height, focal, focal, (width - 1) / 2.0, (height - 1) / 2.0, BrownLens.IDEAL),
                worldFromEye.inverse());
    }

    /** Moves the point looked at by a drag of so many pane heights. */
    void pan(Vec2 drag) {
        Camera eye = eye(2, 2);
        double reach = 2
                * Math.tan(VERTICAL_FIELD / 2)
                * eye.position().distance(target.plus(orbit.get().shift()));
        Vec3 inEye = new Vec3(drag.x(), drag.y(), 0).times(-reach);
        orbit.set(orbit.get().shifted(eye.cameraFromWorld().rotation().inverse().apply(inEye)));
    }

    /** The world from the rig, whose z is ahead and whose y is down. */
    public Rotation heading() {
        return Rotation.looking(ahead, up.get().times(-1));
    }

    private void addHands(Figures figures) {
        List<Hand> shown = hands.getValue().hands();
        if (shown.isEmpty()) {
            shown = resting.get().map(this::restingHand).stream().toList();
        }
        shown.forEach(hand -> figures.skins().add(new Figures.Skin(hand, Palette.of(hand.side()))));
    }

    /** Fingers up and its back to the viewer, as one sees one's own. */
    private Hand restingHand(Side side) {
        Rotation turn = heading().times(Rotation.about(Vec3.X, Math.PI - 0.15));
        Rigid worldFromWrist = new Rigid(turn, target.minus(turn.apply(new Vec3(0, 75, 0))));
        return new Hand(side, HandShape.GENERIC, Skeleton.relaxedPose(worldFromWrist));
    }

    private void keepInSight(List<Hand> shown) {
        if (shown.isEmpty()) {
            return;
        }
        Vec3[] middles = shown.stream()
                .map(hand -> hand.pose().worldFromWrist().apply(new Vec3(0, 70, -15)))
                .toArray(Vec3[]::new);
        Vec3 middle = Vec3.mean(middles);
        double strayed = middle.distance(target);
        if (strayed > SLACK_MM) {
            target = middle.lerp(target, SLACK_MM / strayed);
        }
        double needed = HAND_RADIUS_MM + middles[0].distance(middle);
        radius = Math.max(needed, Math.min(radius, needed + 2 * SLACK_MM));
    }
}

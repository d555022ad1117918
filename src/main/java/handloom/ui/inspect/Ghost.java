package handloom.ui.inspect;

import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.ui.camera.Overlay;
import handloom.ui.camera.Sketch;
import handloom.ui.document.SessionViews;
import handloom.ui.scene.Figures;
import handloom.ui.scene.SceneContent;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/** Skeletons to hold the tracked hands against, in the 3D pane and dashed over the pictures. */
final class Ghost implements Overlay, SceneContent {
    private final SessionViews views;
    private final Color colour;
    private final BiFunction<Integer, Side, Map<Keypoint, Vec3>> keypoints;

    /** The keypoints are by frame and hand; any may be missing. */
    Ghost(SessionViews views, Color colour, BiFunction<Integer, Side, Map<Keypoint, Vec3>> keypoints) {
        this.views = views;
        this.colour = colour;
        this.keypoints = keypoints;
    }

    static Map<Keypoint, Vec3> keypointsOf(Hand hand) {
        Vec3[] points = hand.keypoints();
        return Stream.of(Keypoint.values()).collect(Collectors.toMap(key -> key, key -> points[key.ordinal()]));
    }

    /** Each bone that has both its ends; a keypoint that has no parent is a bone of no length. */
    static void bones(Map<Keypoint, Vec3> points, BiConsumer<Vec3, Vec3> bone) {
        points.forEach((keypoint, point) -> {
            if (keypoint != Keypoint.WRIST && keypoint != Keypoint.PALM) {
                bone.accept(points.getOrDefault(Keypoint.values()[Keypoint.parent(keypoint.ordinal())], point), point);
            }
        });
    }

    @Override
    public void addTo(Figures figures) {
        for (Side side : Side.values()) {
            bones(
                    keypoints.apply(views.shownFrame(), side),
                    (from, to) -> figures.lines().add(new Figures.Line(from, to, colour, 1)));
        }
    }

    @Override
    public void paint(Sketch sketch) {
        List<Camera> cameras = views.frame().hands().getValue().cameras();
        if (views.options().bare().get() || cameras.isEmpty()) {
            return;
        }
        Camera camera = cameras.get(sketch.camera());
        for (Side side : Side.values()) {
            bones(keypoints.apply(views.shownFrame(), side), (from, to) -> {
                Vec2 end = camera.project(to);
                if (end != null && camera.sees(from) && camera.sees(to)) {
                    sketch.pen(colour, 1.2, 3, 2);
                    sketch.line(camera.project(from), end);
                    sketch.dot(end, 1.5);
                }
            });
        }
    }
}

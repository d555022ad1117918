package handloom.ui.scene;

import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.List;
import java.util.stream.Stream;

/** The lines round the hands that give a sense of place. */
final class Scenery {
    private static final double CELL_MM = 50;
    private static final int CELLS = 7;
    private static final double FLOOR_DEPTH_MM = 130;
    private static final double CAMERA_DEPTH_MM = 16;

    private Scenery() {}

    /** A grid under the target that fades outwards. Its lines keep their places as the target moves. */
    static void floor(Figures figures, Vec3 target, Rotation worldFromRig) {
        Vec3 centre = worldFromRig.inverse().apply(target).plus(new Vec3(0, FLOOR_DEPTH_MM, 0));
        for (int row = -CELLS; row <= CELLS; row++) {
            for (int column = -CELLS; column <= CELLS; column++) {
                Vec3 corner = new Vec3(
                        (Math.rint(centre.x() / CELL_MM) + column) * CELL_MM,
                        centre.y(),
                        (Math.rint(centre.z() / CELL_MM) + row) * CELL_MM);
                for (Vec3 edge : List.of(Vec3.X.times(CELL_MM), Vec3.Z.times(CELL_MM))) {
                    double fade = 1 - corner.plus(edge.times(0.5)).distance(centre) / (CELLS * CELL_MM);
                    if (fade > 0.1) {
                        figures.lines()
                                .add(new Figures.Line(
                                        worldFromRig.apply(corner),
                                        worldFromRig.apply(corner.plus(edge)),
                                        null,
                                        0.22 * fade));
                    }
                }
            }
        }
    }

    /** A small pyramid that opens the way the camera looks. */
    static void camera(Figures figures, Camera camera) {
        Rigid worldFromCamera = camera.cameraFromWorld().inverse();
        double aspect =
                (double) camera.intrinsics().height() / camera.intrinsics().width();
        List<Vec3> corners = Stream.of(new Vec2(-1, -1), new Vec2(1, -1), new Vec2(1, 1), new Vec2(-1, 1))
                .map(sign -> new Vec3(0.7 * sign.x(), 0.7 * aspect * sign.y(), 1).times(CAMERA_DEPTH_MM))
                .map(worldFromCamera::apply)
                .toList();
        for (int i = 0; i < corners.size(); i++) {
            figures.lines().add(new Figures.Line(camera.position(), corners.get(i), null, 0.45));
            figures.lines().add(new Figures.Line(corners.get(i), corners.get((i + 1) % corners.size()), null, 0.7));
        }
        figures.captions().add(new Figures.Caption(camera.position(), camera.name()));
    }
}

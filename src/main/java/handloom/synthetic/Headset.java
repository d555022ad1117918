package handloom.synthetic;

import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import java.util.List;

/** Four 640×480 fisheye cameras that see 150° by 120°, at the corners of a headset (MEgATrack, section 3.2). */
public final class Headset {
    private static final Intrinsics FISHEYE =
            new Intrinsics(640, 480, 202.2, 202.2, 319.5, 239.5, new KannalaBrandtLens(0.122, 0, 0, 0));

    private Headset() {}

    /** Top left, bottom left, bottom right and top right, in the wearer's frame: x right, y down, z ahead. */
    public static List<Camera> cameras() {
        return List.of(
                camera("cam0", new Vec3(-78, -38, -8), -24, 2),
                camera("cam1", new Vec3(-62, 40, 0), -8, 16),
                camera("cam2", new Vec3(62, 40, 0), 8, 16),
                camera("cam3", new Vec3(78, -38, -8), 24, 2));
    }

    private static Camera camera(String name, Vec3 position, double degreesRight, double degreesDown) {
        Rotation turn = Rotation.about(Vec3.Y, Math.toRadians(degreesRight))
                .times(Rotation.about(Vec3.X, -Math.toRadians(degreesDown)));
        return new Camera(name, FISHEYE, new Rigid(turn, position).inverse());
    }
}

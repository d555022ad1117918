package handloom.formats.rigs;

import handloom.formats.text.Node;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Lens;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Basalt's calibration JSON. As for Kalibr, the world is the first camera's frame. */
final class Basalt {
    private Basalt() {}

    static boolean recognises(Node root) {
        return root.get("value0").has("T_imu_cam");
    }

    static Calibration read(Node root) {
        Node all = root.get("value0");
        Node poses = all.get("T_imu_cam");
        List<Node> lenses = all.get("intrinsics").items();
        return Calibration.of(
                        root.file(),
                        IntStream.range(0, lenses.size())
                                .mapToObj(i -> new Camera(
                                        "cam" + i,
                                        intrinsics(
                                                lenses.get(i),
                                                all.get("resolution").item(i)),
                                        i == 0
                                                ? Rigid.IDENTITY
                                                : imuFromCamera(poses.item(i))
                                                        .inverse()
                                                        .times(imuFromCamera(poses.item(0)))))
                                .toList())
                .fromMetres();
    }

    private static Rigid imuFromCamera(Node pose) {
        double[] q = pose.numbers("qw", "qx", "qy", "qz");
        double[] p = pose.numbers("px", "py", "pz");
        if (Math.abs(Arrays.stream(q).map(part -> part * part).sum() - 1) > 0.01) {
            throw pose.problem("is not a rotation");
        }
        return new Rigid(new Rotation(q[0], q[1], q[2], q[3]).times(Rotation.IDENTITY), new Vec3(p[0], p[1], p[2]));
    }

    private static Intrinsics intrinsics(Node camera, Node size) {
        Node values = camera.get("intrinsics");
        String model = camera.get("camera_type").text().toLowerCase(Locale.ROOT);
        Lens lens = switch (model) {
            case "pinhole" -> BrownLens.IDEAL;
            case "pinhole-radtan8" -> new BrownLens(values.numbers("k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"));
            case "kb4" -> new KannalaBrandtLens(values.numbers("k1", "k2", "k3", "k4"));
            case "ds" ->
                CameraFields.unified(
                        values, values.get("xi").number(), values.get("alpha").number(), 1);
            case "eucm" ->
                CameraFields.unified(
                        values,
                        0,
                        values.get("alpha").number(),
                        values.get("beta").number());
            case "ucm" -> CameraFields.unified(values, 0, values.get("alpha").number(), 1);
            default -> throw CameraFields.unsupported(camera, model);
        };
        return CameraFields.intrinsics(camera, size.numbers(2), values.numbers("fx", "fy", "cx", "cy"), lens);
    }
}

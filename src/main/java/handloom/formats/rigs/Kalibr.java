package handloom.formats.rigs;

import handloom.BadInputException;
import handloom.formats.text.Names;
import handloom.formats.text.Node;
import handloom.formats.text.Numbers;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Lens;
import handloom.geometry.MeiLens;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.UnifiedLens;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import tools.jackson.databind.node.StringNode;

/** Kalibr's camera chains, with or without an IMU, and OpenVINS' edits of them. The world is the first camera's frame. */
public final class Kalibr {
    private static final Pattern CAMERA = Pattern.compile("(?i)cam\\d+");

    private Kalibr() {}

    static boolean recognises(Node root) {
        return root.keys().stream()
                .anyMatch(key -> CAMERA.matcher(key).matches() && root.get(key).has("intrinsics"));
    }

    static Calibration read(Node root) {
        List<String> names = root.keys().stream()
                .filter(CAMERA.asMatchPredicate())
                .sorted(Names.NATURAL)
                .toList();
        // OpenVINS refines the poses against the IMU and leaves the chain as it was, so those come first.
        boolean onImu = names.stream()
                .allMatch(name -> !root.get(name).any("T_cam_imu", "T_imu_cam").isMissing());
        boolean posed = names.stream()
                .anyMatch(name -> !root.get(name)
                        .any("T_cn_cnm1", "T_cam_imu", "T_imu_cam")
                        .isMissing());
        List<Camera> cameras = new ArrayList<>();
        for (String name : names) {
            Node node = root.get(name);
            Rigid pose;
            if (cameras.isEmpty() || !posed) {
                pose = Rigid.IDENTITY;
            } else if (onImu) {
                pose = cameraFromImu(node)
                        .times(cameraFromImu(root.get(names.getFirst())).inverse());
            } else {
                Camera previous = cameras.getLast();
                if (Names.lastNumber(name) != Names.lastNumber(names.get(cameras.size() - 1)) + 1) {
                    throw node.problem("is placed relative to the camera before it, which is missing");
                }
                pose = CameraFields.rigid(node.get("T_cn_cnm1")).times(previous.cameraFromWorld());
            }
            cameras.add(new Camera(node.get("name").text(name), intrinsics(node), pose));
        }
        return Calibration.of(root.file(), cameras).fromMetres();
    }

    private static Rigid cameraFromImu(Node camera) {
        return camera.has("T_imu_cam")
                ? CameraFields.rigid(camera.get("T_imu_cam")).inverse()
                : CameraFields.rigid(camera.get("T_cam_imu"));
    }

    private static Intrinsics intrinsics(Node camera) {
        String model = (camera.get("camera_model").text("pinhole") + "-"
                        + camera.get("distortion_model").text("none"))
                .toLowerCase(Locale.ROOT);
        Node values = camera.get("intrinsics");
        // The model's own parameters come before the four of the pinhole.
        double[] k = values.numbers(model.startsWith("omni") ? 5 : model.matches("(ds|eucm)-.*") ? 6 : 4);
        Node distortion = camera.get("distortion_coeffs");
        Lens lens = switch (model) {
            case "pinhole-none" -> BrownLens.IDEAL;
            case "pinhole-radtan", "pinhole-radial-tangential", "pinhole-plumb_bob" -> CameraFields.brown(distortion);
            case "pinhole-equidistant", "pinhole-equi" -> new KannalaBrandtLens(distortion.numbers(4));
            case "ds-none" -> CameraFields.unified(values, k[0], k[1], 1);
            case "eucm-none" -> CameraFields.unified(values, 0, k[0], k[1]);
            case "omni-none" -> new MeiLens(k[0], BrownLens.IDEAL);
            case "omni-radtan" -> new MeiLens(k[0], CameraFields.brown(distortion));
            default -> throw CameraFields.unsupported(camera, model);
        };
        return CameraFields.intrinsics(
                camera, camera.get("resolution").numbers(2), Arrays.copyOfRange(k, k.length - 4, k.length), lens);
    }

    /** The chain of a rig in mm. Kalibr numbers its cameras, so any other name gets a key of its own, which Kalibr passes over. */
    public static String text(Rig rig) {
        StringBuilder yaml = new StringBuilder();
        for (int i = 0; i < rig.size(); i++) {
            Camera camera = rig.cameras().get(i);
            yaml.append("cam").append(i).append(":\n");
            if (!camera.name().equals("cam" + i)) {
                yaml.append("  name: ")
                        .append(StringNode.valueOf(camera.name()))
                        .append('\n');
            }
            if (i > 0) {
                Rigid fromPrevious = camera.cameraFromWorld()
                        .times(rig.cameras().get(i - 1).cameraFromWorld().inverse());
                yaml.append("  T_cn_cnm1:\n").append(matrix(fromPrevious.scaled(1 / Calibration.MM_PER_METRE)));
            }
            Intrinsics k = camera.intrinsics();
            yaml.append(lens(camera))
                    .append("  resolution: [" + k.width() + ", " + k.height() + "]\n")
                    .append("  rostopic: /" + camera.name().replaceAll("\\W", "_") + "/image_raw\n");
        }
        return yaml.toString();
    }

    private static String lens(Camera camera) {
        Intrinsics k = camera.intrinsics();
        return switch (k.lens()) {
            case BrownLens brown -> lens("pinhole", "radtan", fourTerms(camera, brown), k);
            case KannalaBrandtLens fisheye ->
                lens("pinhole", "equidistant", Arrays.copyOf(fisheye.coefficients(), 4), k);
            case MeiLens omni -> lens("omni", "radtan", fourTerms(camera, omni.pinhole()), k, omni.xi());
            case UnifiedLens u when u.beta() == 1 -> lens("ds", "none", new double[0], k, u.xi(), u.alpha());
            case UnifiedLens u -> lens("eucm", "none", new double[0], k, u.alpha(), u.beta());
            default ->
                throw new BadInputException(
                        "Kalibr has no model for the " + k.lens().name() + " lens of " + camera.name());
        };
    }

    private static String lens(String model, String distortion, double[] coefficients, Intrinsics k, double... own) {
        return "  camera_model: " + model + "\n  distortion_coeffs: " + Numbers.list(coefficients)
                + "\n  distortion_model: " + distortion + "\n  intrinsics: "
                + Numbers.list(DoubleStream.concat(Arrays.stream(own), DoubleStream.of(k.fx(), k.fy(), k.cx(), k.cy()))
                        .toArray())
                + "\n";
    }

    private static String matrix(Rigid pose) {
        StringBuilder rows = new StringBuilder();
        for (Vec3 axis : List.of(Vec3.X, Vec3.Y, Vec3.Z)) {
            Vec3 row = pose.rotation().inverse().apply(axis);
            rows.append("  - ")
                    .append(Numbers.list(
                            row.x(), row.y(), row.z(), pose.translation().dot(axis)))
                    .append('\n');
        }
        return rows + "  - [0.0, 0.0, 0.0, 1.0]\n";
    }

    private static double[] fourTerms(Camera camera, BrownLens lens) {
        double[] terms = CameraFields.trimmed(lens.coefficients(), 4);
        if (terms.length > 4) {
            throw new BadInputException(
                    "Kalibr has no room for the k3 of " + camera.name() + "; write anipose TOML instead");
        }
        return terms;
    }
}

package handloom.formats.rigs;

import handloom.formats.text.Node;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.FishEye62Lens;
import handloom.geometry.Intrinsics;
import handloom.geometry.Lens;
import handloom.geometry.Rig;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The headset in a UmeTrack label file: FishEye62 lenses, and poses for every frame or for one. Lengths are mm. */
final class UmeTrackRig {
    private UmeTrackRig() {}

    static boolean recognises(Node root) {
        return root.get("cameras").item(0).has("ImageSizeX");
    }

    static Calibration read(Node root) {
        List<Intrinsics> lenses = root.get("cameras").items().stream()
                .map(UmeTrackRig::intrinsics)
                .toList();
        if (root.has("camera_to_world")) {
            return Calibration.of(root.file(), cameras(lenses, root.get("camera_to_world")));
        }
        Node transforms = root.get("camera_to_world_transforms");
        List<List<Camera>> motion =
                transforms.items().stream().map(poses -> cameras(lenses, poses)).toList();
        List<Camera> first = motion.stream()
                .filter(cameras -> !cameras.isEmpty())
                .findFirst()
                .orElseThrow(() -> transforms.problem("has no pose"));
        return new Calibration(
                root.file(), new Rig(Calibration.of(root.file(), first).rig().cameras(), motion), List.of());
    }

    /** None for a frame in which the headset was not tracked, which has all-zero matrices. */
    private static List<Camera> cameras(List<Intrinsics> lenses, Node poses) {
        if (Arrays.stream(poses.numbers(16 * lenses.size())).allMatch(value -> value == 0)) {
            return List.of();
        }
        return IntStream.range(0, lenses.size())
                .mapToObj(i -> new Camera(
                        "cam" + i,
                        lenses.get(i),
                        CameraFields.rigid(poses.item(i)).inverse()))
                .toList();
    }

    private static Intrinsics intrinsics(Node camera) {
        String model = camera.get("DistortionModel").text();
        Lens lens = switch (model.toLowerCase(Locale.ROOT)) {
            case "pinholeplane" -> BrownLens.IDEAL;
            // The synthetic recordings call the last two radial terms p3 and p4.
            case "fisheye62" ->
                new FishEye62Lens(
                        camera.has("k5")
                                ? camera.numbers("k1", "k2", "k3", "k4", "k5", "k6")
                                : camera.numbers("k1", "k2", "k3", "k4", "p3", "p4"),
                        camera.get("p1").number(),
                        camera.get("p2").number());
            default -> throw CameraFields.unsupported(camera, model);
        };
        return CameraFields.intrinsics(
                camera, camera.numbers("ImageSizeX", "ImageSizeY"), camera.numbers("fx", "fy", "cx", "cy"), lens);
    }
}

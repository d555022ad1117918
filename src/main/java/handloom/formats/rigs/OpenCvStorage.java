package handloom.formats.rigs;

import handloom.formats.text.Node;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Rigid;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What OpenCV's calibration samples, and scripts modelled on them, save with FileStorage: one camera or a stereo pair. */
final class OpenCvStorage {
    private OpenCvStorage() {}

    static boolean recognises(Node root) {
        return !matrix(root, "").isMissing() || !matrix(root, "1").isMissing();
    }

    static Calibration read(Node root) {
        List<String> numbers = Stream.of(matrix(root, "1").isMissing() ? "" : "0", "1", "2")
                .filter(n -> !matrix(root, n).isMissing())
                .toList();
        if (numbers.size() > 2) {
            throw matrix(root, "2").problem("is a third camera, but R and T place only two");
        }
        List<Camera> cameras = new ArrayList<>();
        cameras.add(new Camera("cam0", intrinsics(root, numbers.get(0)), Rigid.IDENTITY));
        if (numbers.size() == 2) {
            cameras.add(new Camera(
                    "cam1",
                    intrinsics(root, numbers.get(1)),
                    new Rigid(
                            CameraFields.rotation(data(root.get("R"))),
                            data(root.get("T")).vector())));
        }
        Calibration calibration = Calibration.of(root.file(), cameras).fromBoardUnits();
        return model(root).isMissing() && cameras.get(0).intrinsics().lens() instanceof KannalaBrandtLens
                ? calibration.noting(
                        "four distortion coefficients are taken to be OpenCV's fisheye model; for a pinhole, add fisheye_model: 0.")
                : calibration;
    }

    private static Node matrix(Node root, String n) {
        return root.any("camera_matrix" + n, "camera_matrix_" + n, "cameraMatrix" + n, "K" + n, "M" + n, "mtx" + n);
    }

    private static Node model(Node root) {
        return root.any("fisheye_model", "distortion_model");
    }

    private static Intrinsics intrinsics(Node root, String n) {
        Node distortion = data(root.any(
                "distortion_coefficients" + n,
                "distortion_coefficients_" + n,
                "distCoeffs" + n,
                "dist_coeffs" + n,
                "dist_coeff" + n,
                "D" + n,
                "dist" + n));
        // OpenCV's pinhole calibration gives five coefficients or more, and its fisheye calibration four.
        Node model = model(root);
        boolean fisheye = model.isMissing() ? distortion.numbers().length == 4 : isFisheye(model);
        Node size = root.any("image_size", "imageSize");
        return CameraFields.intrinsics(
                matrix(root, n),
                root.has("image_width")
                        ? root.numbers("image_width", "image_height")
                        : size.isMissing() ? new double[0] : data(size).numbers(2),
                CameraFields.pinhole(data(matrix(root, n))),
                fisheye ? new KannalaBrandtLens(distortion.numbers(4)) : CameraFields.brown(distortion));
    }

    private static boolean isFisheye(Node model) {
        if (model.flag() || model.text().matches("(?i)equi(distant)?|fisheye|kannala.?brandt8?|kb4")) {
            return true;
        }
        if (!model.text()
                .matches("(?i)0|false|no|none|pinhole|plumb_bob|rational_polynomial|radtan|radial-tangential")) {
            throw CameraFields.unsupported(model, model.text());
        }
        return false;
    }

    /** The numbers of a matrix, or a plain list as it is. */
    private static Node data(Node node) {
        return node.has("data") ? node.get("data") : node;
    }
}

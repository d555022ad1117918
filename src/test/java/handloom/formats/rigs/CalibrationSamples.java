package handloom.formats.rigs;

import java.util.Map;
import java.util.TreeMap;

/** One stereo pair, 60 mm apart with a focal length of 500, as each program would save it. */
public final class CalibrationSamples {
    public static final Map<String, String> BY_FILE_NAME = new TreeMap<>(Map.of(
            "camchain.yaml", """
            %YAML:1.0
            cam0: {camera_model: pinhole, distortion_model: radtan, distortion_coeffs: [0.1,0,1e-03,0], intrinsics: [500, 500, 320, 240], resolution: [640, 480]}
            cam1:
              T_cn_cnm1: [[1, 0, 0, -0.06], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]
              distortion_model: radtan
              distortion_coeffs: [0.1, 0., 1e-03, 0.]
              intrinsics: [500, 500, 320, 240]
              resolution: [640, 480]
            """,
            "calibration.toml", """
            [cam_0]
            size = [640, 480]
            matrix = [[500, 0, 320], [0, 500, 240], [0, 0, 1]]
            distortions = [0.1, 0, 0.001, 0, 0]
            rotation = [0, 0, 0]
            translation = [0, 0, 0]
            [cam_1]
            size = [640.0, 480.0]
            matrix = [[500, 0, 320], [0, 500, 240], [0, 0, 1]]
            distortions = [[0.1, 0, 0.001, 0]]
            rotation = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
            translation = [-60, 0, 0]
            """,
            "stereo.xml", """
            <?xml version="1.0"?>
            <opencv_storage>
            <image_size>640 480</image_size>
            <M1 type_id="opencv-matrix"><data>500. 0. 320. 0. 500. 240. 0. 0. 1.</data></M1>
            <M2 type_id="opencv-matrix"><data>500. 0. 320. 0. 500. 240. 0. 0. 1.</data></M2>
            <D1 type_id="opencv-matrix"><data>0.1 0. 1.e-003 0. 0.</data></D1>
            <D2 type_id="opencv-matrix"><data>0.1 0. 1.e-003 0. 0.</data></D2>
            <R type_id="opencv-matrix"><data>1. 0. 0. 0. 1. 0. 0. 0. 1.</data></R>
            <T type_id="opencv-matrix"><data>-0.06 0. 0.</data></T>
            </opencv_storage>
            """,
            "basalt.json", """
            {"value0": {"resolution": [[640, 480], [640, 480]],
             "T_imu_cam": [{"px": 1, "py": 0, "pz": 0, "qx": 0, "qy": 0, "qz": 1, "qw": 0}, {"px": 0.94, "py": 0, "pz": 0, "qx": 0, "qy": 0, "qz": 1, "qw": 0}],
             "intrinsics": [{"camera_type": "ds", "intrinsics": {"fx": 500, "fy": 500, "cx": 320, "cy": 240, "xi": -0.2, "alpha": 0.6}},
              {"camera_type": "pinhole-radtan8", "intrinsics": {"fx": 500, "fy": 500, "cx": 320, "cy": 240, "k1": 0.1, "k2": 0, "p1": 0.001, "p2": 0, "k3": 0, "k4": 0, "k5": 0, "k6": 0}}]}}
            """));

    private CalibrationSamples() {}
}

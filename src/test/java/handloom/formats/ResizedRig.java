package handloom.formats;

import handloom.formats.rigs.Calibrations;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** For benchmarks/sizes.sh: writes a calibration again at another picture size, taking its cameras in turn. */
public final class ResizedRig {
    private ResizedRig() {}

    /** FROM CAMERAS WIDTH HEIGHT TO. */
    public static void main(String[] arguments) {
        List<Camera> cameras = Calibrations.read(Path.of(arguments[0])).rig().cameras();
        List<Camera> resized = IntStream.range(0, Integer.parseInt(arguments[1]))
                .mapToObj(i -> {
                    Camera camera = cameras.get(i % cameras.size());
                    return new Camera(
                            "cam" + i,
                            camera.intrinsics().resized(Integer.parseInt(arguments[2]), Integer.parseInt(arguments[3])),
                            camera.cameraFromWorld());
                })
                .toList();
        Calibrations.write(Rig.fixed(resized), Path.of(arguments[4]));
    }
}

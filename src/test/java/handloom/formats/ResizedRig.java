package handloom.formats;

import handloom.formats.rigs.Calibrations;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/**
 * For benchmarks/sizes.sh: writes a calibration again at another picture size, taking its cameras in turn. One that comes
 * again is moved by a millimetre, as two cameras in one place are refused.
 */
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
                            new Rigid(Rotation.IDENTITY, Vec3.X.times(Math.floorDiv(i, cameras.size())))
                                    .times(camera.cameraFromWorld()));
                })
                .toList();
        Calibrations.write(Rig.fixed(resized), Path.of(arguments[4]));
    }
}

package handloom.formats.rigs;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A calibration as its file gives it, in mm wherever its format has a known unit.
 *
 * @param rig cameras named as the file names them; their width and height are 0 if it gives no image size
 * @param notices one-line remarks on what had to be assumed
 */
public record Calibration(Path file, Rig rig, List<String> notices) {
    static final double MM_PER_METRE = 1000;

    public static Calibration of(Path file, List<Camera> cameras) {
        if (cameras.isEmpty() || cameras.size() > Rig.MAX_CAMERAS) {
            throw new BadInputException(file, "has " + cameras.size() + " cameras; a rig has 1 to " + Rig.MAX_CAMERAS);
        }
        Set<String> names = new HashSet<>();
        for (Camera camera : cameras) {
            if (!names.add(camera.name())) {
                throw new BadInputException(file, "has two cameras named " + camera.name());
            }
        }
        return new Calibration(file, Rig.fixed(cameras), List.of());
    }

    public List<String> names() {
        return rig.cameras().stream().map(Camera::name).toList();
    }

    /** Refuses cameras that stand in one place, which is where a file that has only their lenses leaves them. */
    public void requirePoses(Collection<String> used) {
        Map<Rigid, String> taken = new HashMap<>();
        for (Camera camera : rig.cameras()) {
            String other = used.contains(camera.name()) ? taken.put(camera.cameraFromWorld(), camera.name()) : null;
            if (other != null) {
                throw new BadInputException(
                        file, "does not say where " + camera.name() + " is, or puts it where " + other + " is");
            }
        }
    }

    Calibration fromMetres() {
        return new Calibration(file, rig.scaled(MM_PER_METRE), notices);
    }

    /**
     * For formats that keep the unit of the board. Cameras less than one unit apart can only be in metres; other units
     * are told from the size of the hand, once there is one.
     */
    Calibration fromBoardUnits() {
        Vec3 first = rig.cameras().getFirst().position();
        double span = rig.cameras().stream()
                .mapToDouble(camera -> camera.position().distance(first))
                .max()
                .orElseThrow();
        return span > 1e-9 && span < 1 ? fromMetres() : this;
    }

    Calibration noting(String remark) {
        return new Calibration(
                file,
                rig,
                Stream.concat(notices.stream(), Stream.of(file.getFileName() + ": " + remark))
                        .toList());
    }
}

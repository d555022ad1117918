package handloom.formats;

import handloom.BadInputException;
import handloom.formats.layouts.Media;
import handloom.formats.layouts.Mhp;
import handloom.formats.layouts.UmeTrackLabels;
import handloom.geometry.Vec3;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * A data set's own labels.
 *
 * @param palmNormals of the right hand by frame, where the data set has them
 */
public record Truth(Keypoints3d keypoints, Map<Integer, Vec3> palmNormals) {
    /** From a {@code keypoints3d} table, a UmeTrack recording or label file, or an MHP folder. */
    public static Truth read(Path path) {
        Path full = path.toAbsolutePath().normalize();
        return Mhp.sequence(full)
                .map(Mhp::truth)
                .or(() -> UmeTrackLabels.of(full).map(points -> new Truth(points, Map.of())))
                .orElseGet(() -> {
                    Path table = Files.isDirectory(full) ? full.resolve("truth.csv") : full;
                    if (Files.isDirectory(full) ? !Files.exists(table) : Media.isVideo(full)) {
                        throw new BadInputException(path, "has no labels of its own; track it into a session first");
                    }
                    return new Truth(Keypoints3d.read(table), Map.of());
                });
    }
}

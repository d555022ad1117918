package handloom.formats;

import handloom.formats.text.Row;
import handloom.formats.text.TableWriter;
import handloom.formats.text.Tables;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The {@code keypoints2d} table. */
public final class Keypoints2d {
    public static final List<String> COLUMNS = List.of("frame", "camera", "hand", "keypoint", "x", "y");

    private Keypoints2d() {}

    /** One row; the camera is its position in the rig. */
    public record Point(int frame, int camera, Side side, Keypoint keypoint, Vec2 pixel) {}

    public static List<Point> read(Path file, Rig rig) {
        List<Point> points = new ArrayList<>();
        Tables.read(file, COLUMNS, row -> {
            if (!row.lacks("x") || !row.lacks("y")) {
                points.add(new Point(
                        row.count("frame"),
                        camera(row, rig),
                        row.choice("hand", Side.class),
                        row.choice("keypoint", Keypoint.class),
                        new Vec2(row.number("x"), row.number("y"))));
            }
        });
        return points;
    }

    /** The position in the rig of the camera that a row names, exactly or else in any letter case. */
    public static int camera(Row row, Rig rig) {
        String cell = row.text("camera");
        List<String> names = rig.cameras().stream().map(Camera::name).toList();
        if (names.contains(cell)) {
            return names.indexOf(cell);
        }
        return IntStream.range(0, names.size())
                .filter(i -> names.get(i).equalsIgnoreCase(cell)
                        || TableWriter.asText(names.get(i)).equals(cell))
                .findFirst()
                .orElseThrow(() -> row.problem("camera", "is none of " + names));
    }
}

package handloom.synthetic.dataset;

import handloom.BadInputException;
import handloom.formats.Keypoints3d;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The joint angles in a table of recorded keypoints. */
public final class MotionPostures {
    /** Neighbouring frames are much alike. */
    private static final int MOST_FRAMES = 200;

    private MotionPostures() {}

    public static List<double[]> read(Path file) {
        Keypoints3d table = Keypoints3d.read(file);
        List<Integer> frames = List.copyOf(table.frames());
        List<double[]> postures = new ArrayList<>();
        for (int i = 0; i < frames.size(); i += 1 + frames.size() / MOST_FRAMES) {
            for (Side side : Side.values()) {
                @Nullable Vec3[] points = new Vec3[Keypoint.COUNT];
                table.at(frames.get(i), side).forEach((keypoint, point) -> points[keypoint.ordinal()] = point);
                if (Arrays.stream(points, 1, Keypoint.ESTIMATED).allMatch(Objects::nonNull)) {
                    postures.add(Postures.fit(side, points));
                }
            }
        }
        if (postures.isEmpty()) {
            throw new BadInputException(file, "has no hand with all 20 keypoints of its digits");
        }
        return postures;
    }
}

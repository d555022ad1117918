package handloom.inference;

import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Covers what a camera sees with overlapping crops, narrow enough that a detector sees hands large and undistorted. */
final class Tiles {
    private static final double HALF_ANGLE = Math.toRadians(36);
    private static final double SPACING = Math.toRadians(46);
    private static final int STEPS = 32;

    private Tiles() {}

    /** Crops in the camera's own frame, from the middle outwards. An ordinary lens needs only one. */
    static List<CropCamera> of(Intrinsics intrinsics) {
        Vec2 centre = intrinsics.bounds().centre();
        double across = span(intrinsics, new Vec2(centre.x(), 0));
        double down = span(intrinsics, new Vec2(0, centre.y()));
        int columns = count(across);
        int rows = count(down);
        double halfAngle = Math.min(HALF_ANGLE, Math.max(across, down) / 2);
        List<CropCamera> tiles = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                Vec3 forward = intrinsics.unproject(
                        new Vec2(centre.x() * place(column, columns, across), centre.y() * place(row, rows, down)));
                if (forward != null) {
                    tiles.add(CropCamera.aimed(Vec3.ZERO, forward, new Vec3(0, -1, 0), Math.tan(halfAngle)));
                }
            }
        }
        tiles.sort(Comparator.comparingDouble(tile -> -tile.forward().z()));
        return tiles;
    }

    private static int count(double span) {
        return 1 + (int) Math.max(0, Math.ceil((span - 2.2 * HALF_ANGLE) / SPACING));
    }

    /** From 0 at one edge to 2 at the other. The outer tiles reach a little past the edges. */
    private static double place(int index, int count, double span) {
        return count == 1 ? 1 : 1 + (2.0 * index / (count - 1) - 1) * (1 - 1.7 * HALF_ANGLE / span);
    }

    /** The angle that the image spans through its centre, taken at its mean rate where the lens ends before the edge. */
    private static double span(Intrinsics intrinsics, Vec2 toEdge) {
        Vec2 centre = intrinsics.bounds().centre();
        for (int step = STEPS; step > 0; step--) {
            Vec2 offset = toEdge.times((double) step / STEPS);
            Vec3 one = intrinsics.unproject(centre.plus(offset));
            Vec3 other = intrinsics.unproject(centre.minus(offset));
            if (one != null && other != null) {
                Vec3 middle = Objects.requireNonNullElse(intrinsics.unproject(centre), Vec3.Z);
                return (one.angle(middle) + other.angle(middle)) * STEPS / step;
            }
        }
        return 2 * HALF_ANGLE;
    }
}

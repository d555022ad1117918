package handloom.synthetic;

import handloom.geometry.Vec3;
import handloom.hand.Surface;

/**
 * Cloth on the forearm, or a strap.
 *
 * @param from how far behind the wrist it starts, in millimetres
 * @param to where it ends
 * @param slack how far it stands off the skin
 * @param pattern the contrast of its weave
 */
public record Sleeve(double from, double to, double slack, double tone, double pattern) {
    boolean covers(Vec3 restPoint) {
        return -restPoint.y() > from && -restPoint.y() < to;
    }

    double brightness(Vec3 restPoint) {
        return tone * (1 + pattern * Noise.at(restPoint.x() / 5, restPoint.y() / 9, restPoint.z() / 5));
    }

    /** The arm, swollen into folds under the cloth. */
    Surface dress(Surface arm, Surface rest) {
        float[] positions = arm.positions().clone();
        for (int vertex = 0; vertex < rest.vertices(); vertex++) {
            Vec3 point = rest.position(vertex);
            if (covers(point) && -point.y() > from + 9) {
                double lift =
                        slack * (1 + 0.7 * Noise.at(point.x() / 22, (point.y() + point.x()) / 26, point.z() / 22));
                for (int i = 3 * vertex; i < 3 * vertex + 3; i++) {
                    positions[i] += (float) lift * arm.normals()[i];
                }
            }
        }
        return Surface.smooth(positions, arm.triangles());
    }
}

package handloom.hand;

import handloom.geometry.Vec3;

/**
 * A tapered capsule, pressed flat along one direction.
 *
 * @param flatness its thickness along {@code thin} as a share of its width
 */
record Limb(Vec3 from, Vec3 to, double fromRadius, double toRadius, Vec3 thin, double flatness) {
    static Limb round(Vec3 from, Vec3 to, double fromRadius, double toRadius) {
        return new Limb(from, to, fromRadius, toRadius, Vec3.Z, 1);
    }

    /** About the distance from its skin; negative inside. */
    double distance(Vec3 point) {
        double ax = to.x() - from.x();
        double ay = to.y() - from.y();
        double az = to.z() - from.z();
        double x = point.x() - from.x();
        double y = point.y() - from.y();
        double z = point.z() - from.z();
        double share = Math.clamp((x * ax + y * ay + z * az) / (ax * ax + ay * ay + az * az + 1e-9), 0, 1);
        x -= share * ax;
        y -= share * ay;
        z -= share * az;
        double across = x * thin.x() + y * thin.y() + z * thin.z();
        double squared = x * x + y * y + z * z + 1e-9;
        double stretched = Math.sqrt(squared + across * across * (1 / (flatness * flatness) - 1));
        return Math.sqrt(squared) * (1 - (fromRadius + share * (toRadius - fromRadius)) / stretched);
    }
}

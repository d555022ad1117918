package handloom.geometry;

/** A rotation in space, as a unit quaternion. */
public record Rotation(double w, double x, double y, double z) {
    public static final Rotation IDENTITY = new Rotation(1, 0, 0, 0);

    /** The right-handed turn about a unit axis. */
    public static Rotation about(Vec3 axis, double angle) {
        double sine = Math.sin(angle / 2);
        return new Rotation(Math.cos(angle / 2), axis.x() * sine, axis.y() * sine, axis.z() * sine);
    }

    /** From a Rodrigues vector: the axis times the angle. */
    public static Rotation ofVector(Vec3 vector) {
        double angle = vector.norm();
        return angle == 0 ? IDENTITY : about(vector.times(1 / angle), angle);
    }

    /** The rotation that takes the unit axes to three orthonormal vectors: the columns of its matrix. */
    public static Rotation ofAxes(Vec3 a, Vec3 b, Vec3 c) {
        // Shepperd's method: divide by the largest component.
        double trace = a.x() + b.y() + c.z();
        if (trace > 0) {
            return normalised(1 + trace, b.z() - c.y(), c.x() - a.z(), a.y() - b.x());
        }
        if (a.x() >= b.y() && a.x() >= c.z()) {
            return normalised(b.z() - c.y(), 1 + 2 * a.x() - trace, b.x() + a.y(), c.x() + a.z());
        }
        if (b.y() >= c.z()) {
            return normalised(c.x() - a.z(), b.x() + a.y(), 1 + 2 * b.y() - trace, c.y() + b.z());
        }
        return normalised(a.y() - b.x(), c.x() + a.z(), c.y() + b.z(), 1 + 2 * c.z() - trace);
    }

    /** The rotation that takes Z to {@code forward}, and Y as near to {@code down} as that allows. */
    public static Rotation looking(Vec3 forward, Vec3 down) {
        Vec3 ahead = forward.unit();
        Vec3 across = down.cross(ahead);
        Vec3 right = across.norm() < 1e-12 ? ahead.perpendicular() : across.unit();
        return ofAxes(right, ahead.cross(right), ahead);
    }

    private static Rotation normalised(double w, double x, double y, double z) {
        double norm = Math.sqrt(w * w + x * x + y * y + z * z);
        return new Rotation(w / norm, x / norm, y / norm, z / norm);
    }

    public Vec3 apply(Vec3 v) {
        return apply(v.x(), v.y(), v.z(), Vec3.ZERO);
    }

    /** The vector with these coordinates, turned and then shifted. */
    Vec3 apply(double vx, double vy, double vz, Vec3 shift) {
        double tx = 2 * (y * vz - z * vy);
        double ty = 2 * (z * vx - x * vz);
        double tz = 2 * (x * vy - y * vx);
        return new Vec3(
                vx + w * tx + y * tz - z * ty + shift.x(),
                vy + w * ty + z * tx - x * tz + shift.y(),
                vz + w * tz + x * ty - y * tx + shift.z());
    }

    /** This rotation after {@code first}. */
    public Rotation times(Rotation first) {
        return normalised(
                w * first.w - x * first.x - y * first.y - z * first.z,
                w * first.x + x * first.w + y * first.z - z * first.y,
                w * first.y - x * first.z + y * first.w + z * first.x,
                w * first.z + x * first.y - y * first.x + z * first.w);
    }

    public Rotation inverse() {
        return new Rotation(w, -x, -y, -z);
    }

    /** The Rodrigues vector, at most π long. */
    public Vec3 vector() {
        Vec3 axis = new Vec3(x, y, z);
        double sine = axis.norm();
        return sine == 0 ? Vec3.ZERO : axis.times(Math.copySign(2 * Math.atan2(sine, Math.abs(w)) / sine, w));
    }

    /** Turns towards {@code other} the short way; a share outside 0 to 1 extrapolates. */
    public Rotation slerp(Rotation other, double share) {
        return ofVector(other.times(inverse()).vector().times(share)).times(this);
    }
}

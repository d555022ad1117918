package handloom.geometry;

/** A point or direction in space. */
public record Vec3(double x, double y, double z) {
    public static final Vec3 ZERO = new Vec3(0, 0, 0);
    public static final Vec3 X = new Vec3(1, 0, 0);
    public static final Vec3 Y = new Vec3(0, 1, 0);
    public static final Vec3 Z = new Vec3(0, 0, 1);

    public static Vec3 mean(Vec3... points) {
        MutableVec3 sum = new MutableVec3();
        for (Vec3 point : points) {
            sum.add(point, 1);
        }
        return sum.scale(1.0 / points.length).value();
    }

    public Vec3 plus(Vec3 other) {
        return new Vec3(x + other.x, y + other.y, z + other.z);
    }

    /** This and a multiple of another. */
    public Vec3 plus(Vec3 other, double factor) {
        return new Vec3(x + factor * other.x, y + factor * other.y, z + factor * other.z);
    }

    public Vec3 minus(Vec3 other) {
        return new Vec3(x - other.x, y - other.y, z - other.z);
    }

    public Vec3 times(double factor) {
        return new Vec3(x * factor, y * factor, z * factor);
    }

    public double dot(Vec3 other) {
        return x * other.x + y * other.y + z * other.z;
    }

    public Vec3 cross(Vec3 other) {
        return new Vec3(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
    }

    public double norm() {
        return Math.sqrt(dot(this));
    }

    public Vec3 unit() {
        return times(1 / norm());
    }

    public double distance(Vec3 other) {
        double dx = x - other.x;
        double dy = y - other.y;
        double dz = z - other.z;
        return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    public double angle(Vec3 other) {
        return Math.atan2(cross(other).norm(), dot(other));
    }

    public Vec3 lerp(Vec3 other, double share) {
        return plus(other.minus(this), share);
    }

    /** Some unit vector at right angles to this one. */
    public Vec3 perpendicular() {
        return cross(Math.abs(x) < 0.9 * norm() ? X : Y).unit();
    }
}

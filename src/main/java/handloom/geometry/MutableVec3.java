package handloom.geometry;

import java.util.Arrays;

/** A vector that changes in place, for hot loops in which each {@link Vec3} would be garbage. One thread at a time. */
public final class MutableVec3 {
    public double x;
    public double y;
    public double z;

    public MutableVec3 set(double newX, double newY, double newZ) {
        x = newX;
        y = newY;
        z = newZ;
        return this;
    }

    public MutableVec3 set(Vec3 other) {
        return set(other.x(), other.y(), other.z());
    }

    /** Becomes a multiple of another. */
    public MutableVec3 set(MutableVec3 other, double factor) {
        return set(factor * other.x, factor * other.y, factor * other.z);
    }

    public MutableVec3 scale(double factor) {
        return set(this, factor);
    }

    public MutableVec3 add(Vec3 other, double factor) {
        return set(x + factor * other.x(), y + factor * other.y(), z + factor * other.z());
    }

    public MutableVec3 add(MutableVec3 other, double factor) {
        return set(x + factor * other.x, y + factor * other.y, z + factor * other.z);
    }

    public double dot(Vec3 other) {
        return x * other.x() + y * other.y() + z * other.z();
    }

    public double norm() {
        return Math.sqrt(x * x + y * y + z * z);
    }

    /** As it is now. */
    public Vec3 value() {
        return new Vec3(x, y, z);
    }

    /** That many, all zero. */
    public static MutableVec3[] several(int count) {
        MutableVec3[] vectors = new MutableVec3[count];
        Arrays.setAll(vectors, _ -> new MutableVec3());
        return vectors;
    }

    public static Vec3[] values(MutableVec3[] vectors) {
        Vec3[] values = new Vec3[vectors.length];
        Arrays.setAll(values, i -> vectors[i].value());
        return values;
    }
}

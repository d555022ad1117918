package handloom.hand;

import handloom.geometry.Rotation;
import handloom.geometry.Vec3;

/** A bone's axes in the world, turned in place from joint to joint: x across, y along it, z towards the nail. */
final class BoneAxes {
    private final double[] x = new double[3];
    private final double[] y = new double[3];
    private final double[] z = new double[3];

    void set(Rotation worldFromBone) {
        put(worldFromBone.apply(Vec3.X), x);
        put(worldFromBone.apply(Vec3.Y), y);
        put(worldFromBone.apply(Vec3.Z), z);
    }

    /** Bends the bone away from its nail, about {@link #hinge}. */
    void flex(double angle) {
        turn(z, y, angle);
    }

    /** Turns the bone about z. */
    void spread(double angle) {
        turn(x, y, angle);
    }

    Vec3 hinge() {
        return new Vec3(-x[0], -x[1], -x[2]);
    }

    Vec3 nail(double factor) {
        return new Vec3(factor * z[0], factor * z[1], factor * z[2]);
    }

    Vec3 along(Vec3 start, double length) {
        return new Vec3(start.x() + length * y[0], start.y() + length * y[1], start.z() + length * y[2]);
    }

    private static void put(Vec3 axis, double[] into) {
        into[0] = axis.x();
        into[1] = axis.y();
        into[2] = axis.z();
    }

    /** Turns two axes in their plane, the first towards the second. */
    private static void turn(double[] first, double[] second, double angle) {
        double cosine = Math.cos(angle);
        double sine = Math.sin(angle);
        for (int i = 0; i < first.length; i++) {
            double before = first[i];
            first[i] = cosine * before + sine * second[i];
            second[i] = cosine * second[i] - sine * before;
        }
    }
}

package handloom.tracking;

import handloom.geometry.MutableVec3;
import handloom.geometry.Vec3;

/**
 * How one keypoint moves with the few parameters that reach it, and the residuals that depend on its place alone. Those
 * are summed in space and carried to the parameters once, so a further view costs little.
 */
final class MovingPoint {
    // The wrist's six, a digit's four angles, the scale, four bones and the palm's width.
    private static final int MOST_PARAMETERS = 16;

    private final MutableVec3 place;
    private final int[] parameters = new int[MOST_PARAMETERS];
    private final double[] velocities = new double[3 * MOST_PARAMETERS];
    private int count;

    // The residuals' JᵀJ and Jᵀr by the point's coordinates.
    private double xx;
    private double xy;
    private double xz;
    private double yy;
    private double yz;
    private double zz;
    private double pullX;
    private double pullY;
    private double pullZ;

    MovingPoint(MutableVec3 place) {
        this.place = place;
    }

    /** Starts afresh, as a point that moves with the wrist. Further parameters must come in rising order. */
    void reset(MutableVec3 wrist) {
        count = 0;
        xx = xy = xz = yy = yz = zz = 0;
        pullX = pullY = pullZ = 0;
        double x = place.x - wrist.x;
        double y = place.y - wrist.y;
        double z = place.z - wrist.z;
        movesWith(0, 1, 0, 0);
        movesWith(1, 0, 1, 0);
        movesWith(2, 0, 0, 1);
        movesWith(3, 0, -z, y);
        movesWith(4, z, 0, -x);
        movesWith(5, -y, x, 0);
    }

    void movesWith(int parameter, MutableVec3 velocity) {
        movesWith(parameter, velocity.x, velocity.y, velocity.z);
    }

    void turnsWith(int parameter, MutableVec3 axis, MutableVec3 pivot) {
        double x = place.x - pivot.x;
        double y = place.y - pivot.y;
        double z = place.z - pivot.z;
        movesWith(parameter, axis.y * z - axis.z * y, axis.z * x - axis.x * z, axis.x * y - axis.y * x);
    }

    private void movesWith(int parameter, double x, double y, double z) {
        velocities[3 * count] = x;
        velocities[3 * count + 1] = y;
        velocities[3 * count + 2] = z;
        parameters[count++] = parameter;
    }

    /** Takes a residual's derivative by the point's coordinates. */
    void addResidual(Vec3 slope, double residual, double weight) {
        addResidual(slope.x(), slope.y(), slope.z(), residual, weight);
    }

    void addResidual(double x, double y, double z, double residual, double weight) {
        xx += weight * x * x;
        xy += weight * x * y;
        xz += weight * x * z;
        yy += weight * y * y;
        yz += weight * y * z;
        zz += weight * z * z;
        pullX += weight * residual * x;
        pullY += weight * residual * y;
        pullZ += weight * residual * z;
    }

    /** Adds to {@code row} the derivative of {@code factor * (x, y, z) · point}. */
    void addDerivative(double x, double y, double z, double factor, double[] row) {
        for (int i = 0; i < count; i++) {
            row[parameters[i]] += factor * along(i, x, y, z);
        }
    }

    /** Carries the residuals to the parameters. */
    void addTo(NormalEquations equations) {
        double[] sums = equations.hessian.data;
        for (int a = 0; a < count; a++) {
            double x = along(a, xx, xy, xz);
            double y = along(a, xy, yy, yz);
            double z = along(a, xz, yz, zz);
            int offset = parameters[a] * equations.gradient.length;
            equations.gradient[parameters[a]] += along(a, pullX, pullY, pullZ);
            for (int b = 0; b <= a; b++) {
                sums[offset + parameters[b]] += along(b, x, y, z);
            }
        }
    }

    private double along(int i, double x, double y, double z) {
        return velocities[3 * i] * x + velocities[3 * i + 1] * y + velocities[3 * i + 2] * z;
    }
}

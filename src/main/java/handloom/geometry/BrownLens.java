package handloom.geometry;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A pinhole with Brown's radial and tangential distortion, as OpenCV defines it. */
public final class BrownLens implements Lens {
    private static final double WIDEST = Math.PI * 89 / 180;

    public static final BrownLens IDEAL = new BrownLens();

    private final double[] coefficients;
    private final double[] above;
    private final double[] below;
    private final double widestSquared;
    private final RadialCurve radial;
    private final Tangential tangential;

    /** Takes up to eight of k1, k2, p1, p2, k3, k4, k5, k6; the rest are 0. */
    public BrownLens(double... coefficients) {
        if (coefficients.length > 8) {
            throw new IllegalArgumentException(
                    "Brown distortion has at most 8 coefficients, not " + coefficients.length);
        }
        double[] k = Arrays.copyOf(coefficients, 8);
        this.coefficients = k;
        this.above = new double[] {k[0], k[1], k[4]};
        this.below = new double[] {k[5], k[6], k[7]};
        this.radial = new RadialCurve(
                angle -> {
                    double r = Math.tan(angle);
                    return r * stretch(r * r);
                },
                WIDEST);
        this.widestSquared = Math.pow(Math.tan(radial.limit()), 2);
        this.tangential = new Tangential(k[2], k[3]);
    }

    /** All eight, in OpenCV's order. */
    public double[] coefficients() {
        return coefficients.clone();
    }

    @Override
    public String name() {
        return "pinhole";
    }

    @Override
    public boolean flatten(MutableVec3 point) {
        double depth = point.z;
        point.set(point.x / depth, point.y / depth, 1);
        double squared = point.x * point.x + point.y * point.y;
        tangential.distort(point, stretch(squared));
        return depth > 0 && squared <= widestSquared;
    }

    private double stretch(double squaredRadius) {
        return RadialCurve.series(squaredRadius, above) / RadialCurve.series(squaredRadius, below);
    }

    @Override
    public @Nullable Vec3 unproject(Vec2 normalised) {
        Vec3 direction = radial.unproject(normalised);
        for (int step = 0; step < Tangential.INVERSE_STEPS && direction != null; step++) {
            Vec3 next = radial.unproject(normalised.minus(tangential.offset(ideal(direction))));
            if (next != null && next.distance(direction) < 1e-10) {
                return next;
            }
            direction = next;
        }
        return null;
    }

    private static Vec2 ideal(Vec3 point) {
        return new Vec2(point.x() / point.z(), point.y() / point.z());
    }
}

package handloom.geometry;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A pinhole with Brown's radial and tangential distortion, as OpenCV defines it. */
public final class BrownLens implements Lens {
    private static final double WIDEST = Math.PI * 89 / 180;

    public static final BrownLens IDEAL = new BrownLens();

    private final double[] coefficients;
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
        double[] above = {k[0], k[1], k[4]};
        double[] below = {k[5], k[6], k[7]};
        this.radial = new RadialCurve(
                angle -> {
                    double r = Math.tan(angle);
                    return r * RadialCurve.series(r * r, above) / RadialCurve.series(r * r, below);
                },
                WIDEST);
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
    public @Nullable Vec2 project(Vec3 pointInCamera) {
        Vec2 point = radial.project(pointInCamera);
        return point == null ? null : point.plus(offset(pointInCamera));
    }

    @Override
    public @Nullable Vec3 unproject(Vec2 normalised) {
        Vec3 direction = radial.unproject(normalised);
        for (int step = 0; step < Tangential.INVERSE_STEPS && direction != null; step++) {
            Vec3 next = radial.unproject(normalised.minus(offset(direction)));
            if (next != null && next.distance(direction) < 1e-10) {
                return next;
            }
            direction = next;
        }
        return null;
    }

    private Vec2 offset(Vec3 point) {
        return tangential.offset(new Vec2(point.x() / point.z(), point.y() / point.z()));
    }
}

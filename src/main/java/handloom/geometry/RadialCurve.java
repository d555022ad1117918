package handloom.geometry;

import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A distorted radius as a function of an undistorted one, used only as far as it keeps rising. */
final class RadialCurve {
    private static final int SEARCH_STEPS = 2000;

    private final DoubleUnaryOperator curve;
    private final double limit;

    RadialCurve(DoubleUnaryOperator curve, double widest) {
        this.curve = curve;
        int step = 0;
        while (step < SEARCH_STEPS
                && curve.applyAsDouble(widest * (step + 1) / SEARCH_STEPS)
                        > curve.applyAsDouble(widest * step / SEARCH_STEPS)) {
            step++;
        }
        // The turning point lies within a step of the last rise.
        this.limit = widest * (step == SEARCH_STEPS ? step : Math.max(0, step - 1)) / SEARCH_STEPS;
    }

    /** The largest angle that is projected. */
    double limit() {
        return limit;
    }

    /** 1 + k[0] x + k[1] x² + … */
    static double series(double x, double... k) {
        double sum = 0;
        for (int i = k.length - 1; i >= 0; i--) {
            sum = (sum + k[i]) * x;
        }
        return 1 + sum;
    }

    /** As {@link Lens#flatten}, for a point whose angle from the axis is the curve's argument; false past the limit. */
    boolean flatten(MutableVec3 point) {
        double across = Math.sqrt(point.x * point.x + point.y * point.y);
        if (across == 0) {
            return point.z > 0;
        }
        double angle = Math.atan2(across, point.z);
        point.scale(curve.applyAsDouble(angle) / across);
        return angle <= limit;
    }

    /** The inverse of {@link #flatten}, by bisection, which cannot leave the rising part. */
    @Nullable
    Vec3 unproject(Vec2 point) {
        double radius = point.norm();
        if (radius == 0) {
            return Vec3.Z;
        }
        if (!(radius <= curve.applyAsDouble(limit))) {
            return null;
        }
        double low = 0;
        double high = limit;
        while (high - low > 1e-12) {
            double middle = (low + high) / 2;
            if (curve.applyAsDouble(middle) < radius) {
                low = middle;
            } else {
                high = middle;
            }
        }
        double factor = Math.sin(low) / radius;
        return new Vec3(point.x() * factor, point.y() * factor, Math.cos(low));
    }
}

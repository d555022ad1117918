package handloom.geometry;

import org.jspecify.annotations.Nullable;

/**
 * The lenses that project through a sphere or two: the double sphere of Usenko, Demmel and Cremers (2018, section 3) where
 * beta is 1, and the enhanced unified model (EUCM, section 2.3) where xi is 0.
 */
public record UnifiedLens(double xi, double alpha, double beta) implements Lens {
    @Override
    public String name() {
        return beta == 1 ? "double-sphere" : "eucm";
    }

    @Override
    public boolean flatten(MutableVec3 point) {
        double z = point.z + xi * point.norm();
        double distance = Math.sqrt(beta * (point.x * point.x + point.y * point.y) + z * z);
        double limit = alpha <= 0.5 ? alpha / (1 - alpha) : (1 - alpha) / alpha;
        // With xi above 1, points behind the first sphere's horizon would fold back into the image.
        boolean folded = xi * point.z + point.norm() <= 0;
        point.scale(1 / (alpha * distance + (1 - alpha) * z));
        return z > -limit * distance && !folded;
    }

    @Override
    public @Nullable Vec3 unproject(Vec2 normalised) {
        double r2 = normalised.x() * normalised.x() + normalised.y() * normalised.y();
        double z = (1 - beta * alpha * alpha * r2) / (alpha * Math.sqrt(1 - (2 * alpha - 1) * beta * r2) + 1 - alpha);
        double factor = (z * xi + Math.sqrt(z * z + (1 - xi * xi) * r2)) / (z * z + r2);
        return Double.isFinite(factor)
                ? new Vec3(factor * normalised.x(), factor * normalised.y(), factor * z - xi).unit()
                : null;
    }
}

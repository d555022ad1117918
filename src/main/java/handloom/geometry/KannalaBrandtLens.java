package handloom.geometry;

import org.jspecify.annotations.Nullable;

/** The fisheye of Kannala and Brandt (2006): the radius is an odd polynomial of the angle, also beyond 90°. */
public final class KannalaBrandtLens implements Lens {
    private final double[] coefficients;
    private final RadialCurve radial;

    /** Takes the factors of θ³, θ⁵ and so on; OpenCV and Kalibr have four. */
    public KannalaBrandtLens(double... coefficients) {
        double[] k = coefficients.clone();
        this.coefficients = k;
        this.radial = new RadialCurve(angle -> angle * RadialCurve.series(angle * angle, k), Math.PI);
    }

    public double[] coefficients() {
        return coefficients.clone();
    }

    @Override
    public String name() {
        return "fisheye";
    }

    @Override
    public boolean flatten(MutableVec3 point) {
        return radial.flatten(point);
    }

    @Override
    public @Nullable Vec3 unproject(Vec2 normalised) {
        return radial.unproject(normalised);
    }
}

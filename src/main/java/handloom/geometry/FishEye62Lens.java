package handloom.geometry;

import org.jspecify.annotations.Nullable;

/** Meta's FishEye62: six Kannala-Brandt terms, then tangential distortion with p1 and p2 swapped against OpenCV's. */
public final class FishEye62Lens implements Lens {
    private final KannalaBrandtLens radial;
    private final Tangential tangential;

    public FishEye62Lens(double[] k1To6, double p1, double p2) {
        this.radial = new KannalaBrandtLens(k1To6);
        this.tangential = new Tangential(p2, p1);
    }

    @Override
    public String name() {
        return "fisheye62";
    }

    @Override
    public boolean flatten(MutableVec3 point) {
        boolean lands = radial.flatten(point);
        tangential.distort(point, 1);
        return lands;
    }

    @Override
    public @Nullable Vec3 unproject(Vec2 normalised) {
        Vec2 point = normalised;
        for (int step = 0; step < Tangential.INVERSE_STEPS; step++) {
            Vec2 next = normalised.minus(tangential.offset(point));
            if (next.distance(point) < 1e-12) {
                return radial.unproject(next);
            }
            point = next;
        }
        return null;
    }
}

package handloom.geometry;

/** Brown's decentring distortion, with OpenCV's roles for the two coefficients. */
record Tangential(double p1, double p2) {
    static final int INVERSE_STEPS = 30;

    Vec2 offset(Vec2 point) {
        MutableVec3 offset = new MutableVec3().set(point.x(), point.y(), 0);
        distort(offset, 0);
        return new Vec2(offset.x, offset.y);
    }

    /** Makes a point's x and y a multiple of themselves, plus their {@link #offset}. */
    void distort(MutableVec3 point, double multiple) {
        double x = point.x;
        double y = point.y;
        double r2 = x * x + y * y;
        point.x = multiple * x + 2 * p1 * x * y + p2 * (r2 + 2 * x * x);
        point.y = multiple * y + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y;
    }
}

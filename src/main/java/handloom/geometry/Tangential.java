package handloom.geometry;

/** Brown's decentring distortion, with OpenCV's roles for the two coefficients. */
record Tangential(double p1, double p2) {
    static final int INVERSE_STEPS = 30;

    Vec2 offset(Vec2 point) {
        double x = point.x();
        double y = point.y();
        double r2 = x * x + y * y;
        return new Vec2(2 * p1 * x * y + p2 * (r2 + 2 * x * x), p1 * (r2 + 2 * y * y) + 2 * p2 * x * y);
    }
}

package handloom.geometry;

/** An upright rectangle in pixel coordinates. */
public record Box(double x0, double y0, double x1, double y1) {
    /** The tight rectangle round one point or more. */
    public static Box around(Iterable<Vec2> points) {
        double x0 = Double.POSITIVE_INFINITY;
        double y0 = Double.POSITIVE_INFINITY;
        double x1 = Double.NEGATIVE_INFINITY;
        double y1 = Double.NEGATIVE_INFINITY;
        for (Vec2 point : points) {
            x0 = Math.min(x0, point.x());
            y0 = Math.min(y0, point.y());
            x1 = Math.max(x1, point.x());
            y1 = Math.max(y1, point.y());
        }
        return new Box(x0, y0, x1, y1);
    }

    public double width() {
        return x1 - x0;
    }

    public double height() {
        return y1 - y0;
    }

    public double area() {
        return Math.max(0, width()) * Math.max(0, height());
    }

    public Vec2 centre() {
        return new Vec2((x0 + x1) / 2, (y0 + y1) / 2);
    }

    public boolean contains(Vec2 point) {
        return point.x() >= x0 && point.x() <= x1 && point.y() >= y0 && point.y() <= y1;
    }

    /** The part that both cover; its area is 0 where there is none. */
    public Box intersection(Box other) {
        return new Box(Math.max(x0, other.x0), Math.max(y0, other.y0), Math.min(x1, other.x1), Math.min(y1, other.y1));
    }

    /** Intersection over union. */
    public double overlap(Box other) {
        double shared = intersection(other).area();
        return shared == 0 ? 0 : shared / (area() + other.area() - shared);
    }
}

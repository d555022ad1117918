package handloom.geometry;

/** A point or offset in a plane. */
public record Vec2(double x, double y) {
    public Vec2 plus(Vec2 other) {
        return new Vec2(x + other.x, y + other.y);
    }

    public Vec2 minus(Vec2 other) {
        return new Vec2(x - other.x, y - other.y);
    }

    public Vec2 times(double factor) {
        return new Vec2(x * factor, y * factor);
    }

    public double norm() {
        return Math.sqrt(x * x + y * y);
    }

    public double distance(Vec2 other) {
        return minus(other).norm();
    }
}

package handloom.geometry;

import java.util.List;

/** A circle in a plane. */
public record Circle(Vec2 centre, double radius) {
    /** The smallest circle round one point or more, by Welzl's incremental method. */
    public static Circle around(List<Vec2> points) {
        Circle circle = new Circle(points.getFirst(), 0);
        for (int i = 1; i < points.size(); i++) {
            if (!circle.contains(points.get(i))) {
                circle = touching(points.get(i), points.subList(0, i));
            }
        }
        return circle;
    }

    private static Circle touching(Vec2 edge, List<Vec2> points) {
        Circle circle = new Circle(edge, 0);
        for (int i = 0; i < points.size(); i++) {
            Vec2 other = points.get(i);
            if (!circle.contains(other)) {
                circle = new Circle(edge.plus(other).times(0.5), edge.distance(other) / 2);
                for (int j = 0; j < i; j++) {
                    Vec2 third = points.get(j);
                    circle = circle.contains(third) ? circle : through(edge, other, third);
                }
            }
        }
        return circle;
    }

    private static Circle through(Vec2 a, Vec2 b, Vec2 c) {
        Vec2 u = b.minus(a);
        Vec2 v = c.minus(a);
        double uu = u.x() * u.x() + u.y() * u.y();
        double vv = v.x() * v.x() + v.y() * v.y();
        Vec2 offset =
                new Vec2(v.y() * uu - u.y() * vv, u.x() * vv - v.x() * uu).times(0.5 / (u.x() * v.y() - u.y() * v.x()));
        return new Circle(a.plus(offset), offset.norm());
    }

    public boolean contains(Vec2 point) {
        return point.distance(centre) <= radius + 1e-9;
    }

    /** The smallest square that holds the circle. */
    public Box square() {
        return new Box(centre.x() - radius, centre.y() - radius, centre.x() + radius, centre.y() + radius);
    }
}

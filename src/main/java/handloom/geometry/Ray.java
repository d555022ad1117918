package handloom.geometry;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A half-line with a unit direction. */
public record Ray(Vec3 origin, Vec3 direction) {
    public Vec3 at(double distance) {
        return origin.plus(direction, distance);
    }

    /** The point nearest to all rays by least squares, or null where they are parallel or it lies behind one. */
    public static @Nullable Vec3 intersect(List<Ray> rays) {
        Vec3 a = Vec3.ZERO;
        Vec3 b = Vec3.ZERO;
        Vec3 c = Vec3.ZERO;
        Vec3 sum = Vec3.ZERO;
        for (Ray ray : rays) {
            a = a.plus(ray.across(Vec3.X));
            b = b.plus(ray.across(Vec3.Y));
            c = c.plus(ray.across(Vec3.Z));
            sum = sum.plus(ray.across(ray.origin));
        }
        double determinant = a.dot(b.cross(c));
        if (determinant < 1e-9) {
            return null;
        }
        Vec3 point = new Vec3(sum.dot(b.cross(c)), sum.dot(c.cross(a)), sum.dot(a.cross(b))).times(1 / determinant);
        return rays.stream().allMatch(ray -> point.minus(ray.origin).dot(ray.direction) > 0) ? point : null;
    }

    private Vec3 across(Vec3 vector) {
        return vector.minus(direction.times(vector.dot(direction)));
    }
}

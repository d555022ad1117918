package handloom.synthetic;

import handloom.geometry.Smooth;
import handloom.geometry.Vec3;
import handloom.hand.HandFlesh;
import handloom.hand.Keypoint;
import java.util.ArrayList;
import java.util.List;

/** Soft shadows and ambient occlusion from capsules along the bones. One thread owns it. */
final class Shadows {
    private static final double REACH = 140;

    private final List<Capsule> capsules = new ArrayList<>();
    private final List<Capsule> above = new ArrayList<>();
    private Vec3 point = Vec3.ZERO;

    private record Capsule(Vec3 from, Vec3 along, double length, double radius) {}

    Shadows(List<Figure> figures) {
        for (Figure figure : figures) {
            Vec3[] points = figure.hand().keypoints();
            double scale = figure.hand().shape().scale();
            for (int k = 1; k < Keypoint.ESTIMATED; k++) {
                Vec3 from = points[Keypoint.parent(k)];
                capsules.add(new Capsule(
                        from,
                        points[k].minus(from).unit(),
                        from.distance(points[k]),
                        0.92 * scale * HandFlesh.GENERIC.radius(k)));
            }
        }
    }

    /** Moves to a point of the skin, and returns the share of the sky that is open there. */
    double gather(Vec3 newPoint, Vec3 normal) {
        point = newPoint;
        above.clear();
        double blocked = 0;
        for (int i = 0; i < capsules.size(); i++) {
            Capsule capsule = capsules.get(i);
            Vec3 start = capsule.from.minus(point);
            double height = start.dot(normal);
            if (start.dot(start) < REACH * REACH
                    && Math.max(height, height + capsule.length * capsule.along.dot(normal)) > -0.7 * capsule.radius) {
                above.add(capsule);
                Vec3 nearest = start.plus(capsule.along.times(clamp(-start.dot(capsule.along), capsule.length)));
                double squared = nearest.dot(nearest) + 1;
                double rise = nearest.dot(normal) + 0.35 * capsule.radius;
                if (rise > 0) {
                    blocked += rise
                            * capsule.radius
                            * (capsule.radius + 0.25 * capsule.length)
                            / (squared * Math.sqrt(squared));
                }
            }
        }
        return 1 / (1 + 0.9 * blocked);
    }

    /** The share of a lamp in that direction that reaches the point. */
    double lit(Vec3 direction, double softness) {
        double lit = 1;
        for (int i = 0; i < above.size(); i++) {
            Capsule capsule = above.get(i);
            Vec3 start = capsule.from.minus(point);
            double cosine = capsule.along.dot(direction);
            double share = (cosine * start.dot(direction) - start.dot(capsule.along)) / (1.001 - cosine * cosine);
            Vec3 nearest = start.plus(capsule.along.times(clamp(share, capsule.length)));
            double ahead = nearest.dot(direction);
            double edge = 2 + softness * ahead;
            double missSquared = nearest.dot(nearest) - ahead * ahead;
            if (ahead > 0 && missSquared < (capsule.radius + edge) * (capsule.radius + edge)) {
                double inside =
                        Smooth.step(capsule.radius + edge, capsule.radius - edge, Math.sqrt(Math.abs(missSquared)));
                lit *= 1 - 0.85 * inside * Smooth.step(0, capsule.radius, ahead);
            }
        }
        return lit;
    }

    private static double clamp(double value, double highest) {
        return value < 0 ? 0 : value > highest ? highest : value;
    }
}

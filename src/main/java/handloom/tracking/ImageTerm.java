package handloom.tracking;

import handloom.geometry.MutableVec3;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;

/**
 * The paper's 2D term. It measures the angle off each observed ray instead of pixels, so that it means the same for
 * any lens and anywhere in the image.
 */
final class ImageTerm extends Term {
    // A good network's error on each axis, in crop widths: 3.5 pixels of 224, or about 4 mm on the hand.
    static final double ERROR = 0.016;

    private final Observation observation;
    private final double precision;

    ImageTerm(Observation observation, double trust) {
        super(Kind.IMAGE);
        this.observation = observation;
        this.precision = trust / (ERROR * 2 * observation.crop().halfWidth());
    }

    @Override
    void add(Linearisation at, NormalEquations equations) {
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            addKeypoint(k, at, equations);
        }
    }

    /** The residuals are the cross product of the ray and the unit line of sight. */
    private void addKeypoint(int k, Linearisation at, NormalEquations equations) {
        MutableVec3 sight = at.from(observation.crop().position(), k);
        double nearness = 1 / sight.norm();
        sight.scale(nearness);
        Vec3 ray = observation.directions()[k];
        double scale = precision * observation.estimate().confidences()[k];
        double x = scale * ray.x();
        double y = scale * ray.y();
        double z = scale * ray.z();
        double first = y * sight.z - z * sight.y;
        double second = z * sight.x - x * sight.z;
        double third = x * sight.y - y * sight.x;
        double weight = equations.robust(first * first + second * second + third * third);
        addAngle(at.moving[k], 0, -z, y, sight, nearness, first, weight);
        addAngle(at.moving[k], z, 0, -x, sight, nearness, second, weight);
        addAngle(at.moving[k], -y, x, 0, sight, nearness, third, weight);
    }

    /** For the residual {@code (x, y, z) · sight}. */
    private static void addAngle(
            MovingPoint point,
            double x,
            double y,
            double z,
            MutableVec3 sight,
            double nearness,
            double residual,
            double weight) {
        point.addResidual(
                (x - residual * sight.x) * nearness,
                (y - residual * sight.y) * nearness,
                (z - residual * sight.z) * nearness,
                residual,
                weight);
    }
}

package handloom.tracking;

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
    private final Vec3[] across = new Vec3[2 * Keypoint.ESTIMATED];

    ImageTerm(Observation observation, double trust) {
        super(Kind.IMAGE);
        this.observation = observation;
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            double weight = trust
                    * observation.estimate().confidences()[k]
                    / (ERROR * 2 * observation.crop().halfWidth());
            across[2 * k] = observation.directions()[k].perpendicular().times(weight);
            across[2 * k + 1] = across[2 * k].cross(observation.directions()[k]);
        }
    }

    @Override
    void add(Linearisation at, NormalEquations equations) {
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            Vec3 sight = at.points[k].minus(observation.crop().position());
            double nearness = 1 / sight.norm();
            double first = across[2 * k].dot(sight) * nearness;
            double second = across[2 * k + 1].dot(sight) * nearness;
            double weight = equations.robust(first * first + second * second);
            addAngle(at.moving[k], across[2 * k], sight, nearness, first, weight);
            addAngle(at.moving[k], across[2 * k + 1], sight, nearness, second, weight);
        }
    }

    private static void addAngle(
            MovingPoint point, Vec3 axis, Vec3 sight, double nearness, double residual, double weight) {
        double along = residual * nearness;
        point.addResidual(
                (axis.x() - along * sight.x()) * nearness,
                (axis.y() - along * sight.y()) * nearness,
                (axis.z() - along * sight.z()) * nearness,
                residual,
                weight);
    }
}

package handloom.tracking;

import handloom.geometry.Vec3;
import handloom.hand.Keypoint;

/**
 * The paper's relative-distance term. Distances count from the mean of the keypoints instead of from the wrist, so the
 * wrist's own error does not enter all of them; and in crop widths, so the term says nothing about the hand's size.
 */
final class DistanceTerm extends Term {
    // Networks judge distance about five times worse than position, which gives the paper's weight of 1/25.
    private static final double ERROR = 5 * ImageTerm.ERROR;

    private final Observation observation;
    private final double precision;

    DistanceTerm(Observation observation, double weight) {
        super(Kind.DISTANCE);
        this.observation = observation;
        // A network that cannot tell the side cannot tell near from far.
        this.precision = Math.sqrt(weight * Math.abs(2 * observation.estimate().rightness() - 1)) / ERROR;
    }

    @Override
    void add(Linearisation at, NormalEquations equations) {
        double mean = meanDistance(at.points, observation.crop().position());
        Shared shared = new Shared(equations.gradient.length);
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            addKeypoint(k, at, mean, shared, equations);
        }
        shared.addTo(equations);
    }

    private static double meanDistance(Vec3[] points, Vec3 camera) {
        double sum = 0;
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            sum += points[k].distance(camera);
        }
        return sum / Keypoint.ESTIMATED;
    }

    private void addKeypoint(int k, Linearisation at, double mean, Shared shared, NormalEquations equations) {
        Vec3 sight = at.points[k].minus(observation.crop().position());
        MovingPoint point = at.moving[k];
        double cropWidth = 2 * observation.crop().halfWidth() * mean;
        double weight = precision * observation.estimate().confidences()[k];
        double distance = sight.norm();
        double residual = weight * ((distance - mean) / cropWidth - observation.relativeDistance(k));
        double robust = equations.robust(residual * residual);
        double own = weight / (distance * cropWidth);
        double onMean = -weight * distance / (mean * cropWidth);
        point.addResidual(own * sight.x(), own * sight.y(), own * sight.z(), residual, robust);
        point.addDerivative(
                sight.x(), sight.y(), sight.z(), 1 / (distance * Keypoint.ESTIMATED), shared.meanDerivative);
        point.addDerivative(sight.x(), sight.y(), sight.z(), robust * onMean * own, shared.coupling);
        shared.weight += robust * onMean * onMean;
        shared.pull += robust * onMean * residual;
    }

    /**
     * Each residual's derivative is its keypoint's plus a multiple of the mean's, which has all parameters. Completing
     * the square moves the mean's part into two rows of its own.
     */
    private static final class Shared {
        final double[] meanDerivative;
        final double[] coupling;
        double weight;
        double pull;

        Shared(int parameters) {
            meanDerivative = new double[parameters];
            coupling = new double[parameters];
        }

        void addTo(NormalEquations equations) {
            if (weight > Double.MIN_NORMAL) {
                for (int i = 0; i < coupling.length; i++) {
                    meanDerivative[i] += coupling[i] / weight;
                }
                equations.addRow(meanDerivative, pull / weight, weight);
                equations.addRow(coupling, pull, -1 / weight);
            }
        }
    }
}

package handloom.tracking;

import handloom.geometry.MutableVec3;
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
        double mean = meanDistance(at, observation.crop().position());
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            addKeypoint(k, at, mean, equations);
        }
        at.mean.moveTo(equations);
    }

    private static double meanDistance(Linearisation at, Vec3 camera) {
        double sum = 0;
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            sum += at.from(camera, k).norm();
        }
        return sum / Keypoint.ESTIMATED;
    }

    private void addKeypoint(int k, Linearisation at, double mean, NormalEquations equations) {
        MutableVec3 sight = at.from(observation.crop().position(), k);
        MovingPoint point = at.moving[k];
        double cropWidth = 2 * observation.crop().halfWidth() * mean;
        double weight = precision * observation.estimate().confidences()[k];
        double distance = sight.norm();
        double residual = weight * ((distance - mean) / cropWidth - observation.relativeDistance(k));
        double robust = equations.robust(residual * residual);
        double own = weight / (distance * cropWidth);
        double onMean = -weight * distance / (mean * cropWidth);
        point.addResidual(own * sight.x, own * sight.y, own * sight.z, residual, robust);
        point.addDerivative(sight.x, sight.y, sight.z, 1 / (distance * Keypoint.ESTIMATED), at.mean.derivative);
        point.addDerivative(sight.x, sight.y, sight.z, robust * onMean * own, at.mean.coupling);
        at.mean.weight += robust * onMean * onMean;
        at.mean.pull += robust * onMean * residual;
    }
}

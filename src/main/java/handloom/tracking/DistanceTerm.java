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
        Vec3[] sights = new Vec3[Keypoint.ESTIMATED];
        double[] meanDerivative = new double[equations.row.length];
        double mean = 0;
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            sights[k] = at.points[k].minus(observation.crop().position());
            double distance = sights[k].norm();
            mean += distance / Keypoint.ESTIMATED;
            at.addDerivative(k, sights[k].times(1 / (distance * Keypoint.ESTIMATED)), meanDerivative);
        }
        double cropWidth = 2 * observation.crop().halfWidth() * mean;
        // Each row is a keypoint's few derivatives plus a multiple of the mean's, which has them all. Completing the
        // square moves the mean's part into two rows of its own, which takes a fifth of the products.
        double[] shared = new double[meanDerivative.length];
        double meanWeight = 0;
        double meanPull = 0;
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            double weight = precision * observation.estimate().confidences()[k];
            double distance = sights[k].norm();
            double residual = weight * ((distance - mean) / cropWidth - observation.relativeDistance(k));
            double onMean = -weight * distance / (mean * cropWidth);
            double robust = equations.robust(residual * residual);
            at.addDerivative(k, sights[k].times(weight / (distance * cropWidth)), equations.row);
            for (int i = 0; i < shared.length; i++) {
                shared[i] += robust * onMean * equations.row[i];
            }
            meanWeight += robust * onMean * onMean;
            meanPull += robust * onMean * residual;
            equations.addRow(residual, robust);
        }
        if (meanWeight > Double.MIN_NORMAL) {
            for (int i = 0; i < shared.length; i++) {
                equations.row[i] = meanDerivative[i] + shared[i] / meanWeight;
            }
            equations.addRow(meanPull / meanWeight, meanWeight);
            System.arraycopy(shared, 0, equations.row, 0, shared.length);
            equations.addRow(meanPull, -1 / meanWeight);
        }
    }
}

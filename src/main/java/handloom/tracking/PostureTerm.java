package handloom.tracking;

import handloom.hand.HandPose;
import handloom.hand.Skeleton;

/** A weak prior that settles what the cameras leave open: joints near rest, and last joints bending with middle ones. */
final class PostureTerm extends Term {
    private static final double SPREAD_ERROR = Math.toRadians(15);
    private static final double FLEXION_ERROR = Math.toRadians(60);
    private static final double COUPLING = 0.6;
    private static final double COUPLING_ERROR = Math.toRadians(15);

    PostureTerm() {
        super(Kind.POSTURE);
    }

    @Override
    void add(Linearisation at, NormalEquations equations) {
        double[] angles = at.angles;
        for (int angle = 0; angle < HandPose.ANGLES; angle++) {
            int column = Linearisation.FIRST_ANGLE + angle;
            boolean finger = angle >= 4;
            if (finger && angle % 4 == 3) {
                double residual = (angles[angle] - COUPLING * angles[angle - 1]) / COUPLING_ERROR;
                double weight = equations.plain(residual * residual);
                equations.addSingle(column, 1 / COUPLING_ERROR, residual, weight);
                equations.addSingle(column - 1, -COUPLING / COUPLING_ERROR, residual, weight);
                equations.hessian.add(column, column - 1, -weight * COUPLING / (COUPLING_ERROR * COUPLING_ERROR));
            } else {
                double error = finger && angle % 4 == 0 ? SPREAD_ERROR : FLEXION_ERROR;
                double residual = (angles[angle] - Skeleton.relaxed(angle)) / error;
                equations.addSingle(column, 1 / error, residual, equations.plain(residual * residual));
            }
        }
    }
}

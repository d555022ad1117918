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
        double[] angles = at.hand.pose().angles();
        for (int angle = 0; angle < HandPose.ANGLES; angle++) {
            int column = Linearisation.FIRST_ANGLE + angle;
            boolean finger = angle >= 4;
            double residual;
            if (finger && angle % 4 == 3) {
                residual = (angles[angle] - COUPLING * angles[angle - 1]) / COUPLING_ERROR;
                equations.row[column] = 1 / COUPLING_ERROR;
                equations.row[column - 1] = -COUPLING / COUPLING_ERROR;
            } else {
                double error = finger && angle % 4 == 0 ? SPREAD_ERROR : FLEXION_ERROR;
                residual = (angles[angle] - Skeleton.relaxed(angle)) / error;
                equations.row[column] = 1 / error;
            }
            equations.addRow(residual, equations.plain(residual * residual));
        }
    }
}

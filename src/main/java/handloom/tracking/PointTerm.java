package handloom.tracking;

import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import org.jspecify.annotations.Nullable;

/** Draws keypoints to points in space. */
final class PointTerm extends Term {
    private final @Nullable Vec3[] targets;
    private final Vec3[] axes;
    private final double errorMm;

    PointTerm(Kind kind, @Nullable Vec3[] targets, double errorMm) {
        super(kind);
        this.targets = targets;
        this.errorMm = errorMm;
        this.axes = new Vec3[] {Vec3.X.times(1 / errorMm), Vec3.Y.times(1 / errorMm), Vec3.Z.times(1 / errorMm)};
    }

    @Override
    void add(Linearisation at, NormalEquations equations) {
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            Vec3 target = targets[k];
            if (target != null) {
                Vec3 miss = at.points[k].minus(target);
                double weight = equations.robust(miss.dot(miss) / (errorMm * errorMm));
                for (Vec3 axis : axes) {
                    at.moving[k].addResidual(axis, axis.dot(miss), weight);
                }
            }
        }
    }
}

package handloom.tracking;

import handloom.geometry.MutableVec3;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import org.jspecify.annotations.Nullable;

/** Draws keypoints to points in space. */
final class PointTerm extends Term {
    private final @Nullable Vec3[] targets;
    private final double errorMm;

    PointTerm(Kind kind, @Nullable Vec3[] targets, double errorMm) {
        super(kind);
        this.targets = targets;
        this.errorMm = errorMm;
    }

    @Override
    void add(Linearisation at, NormalEquations equations) {
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            Vec3 target = targets[k];
            if (target != null) {
                MutableVec3 miss = at.from(target, k);
                double errors = miss.norm() / errorMm;
                double weight = equations.robust(errors * errors) / (errorMm * errorMm);
                at.moving[k].addResidual(1, 0, 0, miss.x, weight);
                at.moving[k].addResidual(0, 1, 0, miss.y, weight);
                at.moving[k].addResidual(0, 0, 1, miss.z, weight);
            }
        }
    }
}

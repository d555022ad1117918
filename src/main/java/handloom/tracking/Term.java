package handloom.tracking;

import handloom.geometry.Ray;
import handloom.geometry.Vec3;
import handloom.hand.HandPose;
import org.jspecify.annotations.Nullable;

/** One part of the energy that {@link PoseSolver} minimises. */
public abstract class Term {
    /** The parts of the energy: the three of MEgATrack's section 3.5, a prior on posture, and given points. */
    public enum Kind {
        IMAGE,
        DISTANCE,
        TEMPORAL,
        POSTURE,
        TARGET
    }

    final Kind kind;

    Term(Kind kind) {
        this.kind = kind;
    }

    /** Draws one of the 21 estimated keypoints onto a ray, expecting it to miss by {@code errorMm}. */
    public static Term onRay(int keypoint, Ray ray, double errorMm) {
        Vec3 across = ray.direction().perpendicular();
        Vec3[] axes = {across.times(1 / errorMm), across.cross(ray.direction()).times(1 / errorMm)};
        return new Term(Kind.TARGET) {
            @Override
            void add(Linearisation at, NormalEquations equations) {
                for (Vec3 axis : axes) {
                    double residual = at.from(ray.origin(), keypoint).dot(axis);
                    at.moving[keypoint].addResidual(axis, residual, equations.plain(residual * residual));
                }
            }
        };
    }

    /** Draws the 21 estimated keypoints, robustly, to those targets that are not null. */
    public static Term nearPoints(@Nullable Vec3[] targets, double errorMm) {
        return new PointTerm(Kind.TARGET, targets, errorMm);
    }

    /** Draws the joint angles, robustly, to those of a pose. */
    public static Term nearAngles(HandPose pose, double errorRadians) {
        return new Term(Kind.TEMPORAL) {
            @Override
            void add(Linearisation at, NormalEquations equations) {
                for (int angle = 0; angle < HandPose.ANGLES; angle++) {
                    double residual = (at.angles[angle] - pose.angles()[angle]) / errorRadians;
                    equations.addSingle(
                            Linearisation.FIRST_ANGLE + angle,
                            1 / errorRadians,
                            residual,
                            equations.robust(residual * residual));
                }
            }
        };
    }

    abstract void add(Linearisation at, NormalEquations equations);
}

package handloom.tracking;

import handloom.hand.HandPose;
import handloom.hand.Skeleton;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/** The Gauss-Newton system of a sum of squares. Residuals are in units of their expected error. */
final class NormalEquations {
    // Past this many expected errors, a residual's pull stops growing.
    private static final double ROBUST_FROM = 1.5;

    /** The lower triangle of JᵀJ. */
    final DMatrixRMaj hessian;

    /** Jᵀr. */
    final double[] gradient;

    private final DMatrixRMaj factor;
    private final CholeskyDecompositionInner_DDRM cholesky = new CholeskyDecompositionInner_DDRM(true);
    private double cost;

    NormalEquations(int size) {
        hessian = new DMatrixRMaj(size, size);
        gradient = new double[size];
        factor = new DMatrixRMaj(size, size);
    }

    void clear() {
        hessian.zero();
        Arrays.fill(gradient, 0);
        cost = 0;
    }

    double cost() {
        return cost;
    }

    /** Counts the pseudo-Huber loss of a group of residuals, and returns the weight for their rows. */
    double robust(double squaredNorm) {
        double root = Math.sqrt(1 + squaredNorm / (ROBUST_FROM * ROBUST_FROM));
        cost += 2 * ROBUST_FROM * ROBUST_FROM * (root - 1);
        return 1 / root;
    }

    /** Counts a plain square, and returns the weight for its rows. */
    double plain(double squaredNorm) {
        cost += squaredNorm;
        return 1;
    }

    /** Adds a residual, given its derivative by every parameter. */
    void addRow(double[] row, double residual, double weight) {
        double[] sums = hessian.data;
        for (int a = 0; a < row.length; a++) {
            double weighted = weight * row[a];
            gradient[a] += weighted * residual;
            for (int b = 0, at = a * row.length; b <= a; b++, at++) {
                sums[at] += weighted * row[b];
            }
        }
    }

    /** Adds a residual that depends on one parameter alone. */
    void addSingle(int parameter, double slope, double residual, double weight) {
        gradient[parameter] += weight * slope * residual;
        hessian.data[parameter * (gradient.length + 1)] += weight * slope * slope;
    }

    /** Holds each joint angle that is at a limit and is being pushed past it. */
    void holdAtLimits(HandPose pose) {
        for (int angle = 0; angle < HandPose.ANGLES; angle++) {
            int i = Linearisation.FIRST_ANGLE + angle;
            double value = pose.angles()[angle];
            if (gradient[i] > 0 ? value <= Skeleton.lower(angle) : value >= Skeleton.upper(angle)) {
                hessian.add(i, i, 1e9);
            }
        }
    }

    /** The Levenberg-Marquardt step; all zeros where the system has no solution. */
    double[] step(double damping) {
        int size = gradient.length;
        putDampedUpperTriangle(damping);
        double[] step = new double[size];
        if (cholesky.decompose(factor)) {
            Arrays.setAll(step, i -> -gradient[i]);
            TriangularSolver_DDRM.solveL(factor.data, step, size);
            TriangularSolver_DDRM.solveTranL(factor.data, step, size);
        }
        return step;
    }

    /** The half that the decomposition reads. */
    private void putDampedUpperTriangle(double damping) {
        int size = gradient.length;
        for (int i = 0; i < size; i++) {
            factor.data[i * size + i] = hessian.data[i * size + i] * (1 + damping) + 1e-9;
            for (int j = 0; j < i; j++) {
                factor.data[j * size + i] = hessian.data[i * size + j];
            }
        }
    }
}

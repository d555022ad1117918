package handloom.tracking;

import java.util.Arrays;

/**
 * Sums residuals whose derivative is their keypoint's plus a multiple of a mean's, which has all parameters. Completing
 * the square moves the mean's part into two rows of its own.
 */
final class SharedMean {
    final double[] derivative;
    final double[] coupling;
    double weight;
    double pull;

    SharedMean(int parameters) {
        derivative = new double[parameters];
        coupling = new double[parameters];
    }

    /** Adds those rows, and starts afresh. */
    void moveTo(NormalEquations equations) {
        if (weight > Double.MIN_NORMAL) {
            for (int i = 0; i < coupling.length; i++) {
                derivative[i] += coupling[i] / weight;
            }
            equations.addRow(derivative, pull / weight, weight);
            equations.addRow(coupling, pull, -1 / weight);
        }
        Arrays.fill(derivative, 0);
        Arrays.fill(coupling, 0);
        weight = 0;
        pull = 0;
    }
}

package handloom.calibration;

import org.jspecify.annotations.Nullable;

/**
 * Bundle adjustment by Levenberg-Marquardt with a Cauchy loss. It moves every body, every camera but the first, which
 * holds the world frame, and the lenses if it is given their model. Where points were seen moving, it also finds how
 * much each camera lags behind the first, and moves their pixels to the same instant.
 */
final class BundleAdjuster {
    private static final int ROUNDS = 6;
    private static final int ITERATIONS = 50;
    private static final double FIRST_DAMPING = 1e-4;

    // In squared standard deviations, and as a share of the cost.
    private static final double NEGLIGIBLE_GAIN = 1e-2;
    private static final double NEGLIGIBLE_SHARE = 1e-5;

    private BundleAdjuster() {}

    /** The loss is scaled to the noise, which is known only from a solution; so it solves until the two agree. */
    static Bundle adjust(Bundle start, @Nullable LensModel freeLenses) {
        Bundle bundle = start;
        double noisePx = bundle.noisePx();
        for (int round = 0; round < ROUNDS; round++) {
            bundle = descend(bundle, freeLenses, noisePx);
            double assumedPx = noisePx;
            noisePx = bundle.noisePx();
            if (noisePx > 0.9 * assumedPx) {
                break;
            }
        }
        return bundle;
    }

    /** For errors whose standard deviation is known. */
    static Bundle descend(Bundle start, @Nullable LensModel freeLenses, double noisePx) {
        Bundle bundle = start;
        BundleEquations equations = new BundleEquations(bundle, freeLenses, noisePx);
        double cost = equations.cost(bundle);
        double damping = FIRST_DAMPING;
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            Bundle trial = equations.stepped(damping);
            double gain = trial == null ? Double.NEGATIVE_INFINITY : cost - equations.cost(trial);
            if (trial != null && gain > 0) {
                bundle = trial;
                cost -= gain;
                equations = new BundleEquations(bundle, freeLenses, noisePx);
            }
            if ((gain <= 0 || damping <= FIRST_DAMPING)
                    && Math.abs(gain) < Math.max(NEGLIGIBLE_GAIN, NEGLIGIBLE_SHARE * cost)) {
                break;
            }
            damping *= gain > 0 ? 0.1 : 20;
        }
        return bundle;
    }
}

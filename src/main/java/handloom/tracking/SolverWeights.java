package handloom.tracking;

/**
 * Factors on the solver's terms; 1 is the weight that follows from each term's expected error.
 *
 * @param distance on the relative distances that the network estimates
 * @param temporal on staying near the neighbouring frames
 */
public record SolverWeights(double distance, double temporal) {
    public static final SolverWeights DEFAULT = new SolverWeights(1, 1);
}

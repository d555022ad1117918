package handloom.tracking;

import handloom.hand.Hand;
import handloom.hand.HandShape;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Fits a hand's scale and bone lengths together with its pose in many stereo frames (MEgATrack, section 3.6). Each
 * frame's pose is eliminated by its Schur complement, so the time is linear in the frames.
 */
final class ShapeSolver {
    private static final int POSE = Linearisation.POSE;
    private static final int SHAPE = Linearisation.SHAPE;
    private static final int ITERATIONS = 4;

    // How much people differ from the generic hand, as logarithms.
    private static final double SCALE_SPREAD = 0.1;
    private static final double PROPORTION_SPREAD = 0.06;

    // A network errs alike in every frame of one person, so many frames are worth no more than a few independent ones.
    private static final double INDEPENDENT_FRAMES = 4;

    private ShapeSolver() {}

    static HandShape solve(List<Fix> frames, HandShape start, SolverWeights weights) {
        List<List<Term>> terms = frames.stream()
                .map(fix -> PoseSolver.observed(fix.observations(), weights))
                .toList();
        Hand[] hands = frames.stream().map(Fix::hand).toArray(Hand[]::new);
        double share = Math.min(1, INDEPENDENT_FRAMES / hands.length);
        HandShape shape = start;
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            NormalEquations reduced = prior(shape);
            HandShape current = shape;
            IntStream.range(0, hands.length)
                    .parallel()
                    .mapToObj(i -> {
                        hands[i] = PoseSolver.solve(hands[i].with(current), terms.get(i), 2);
                        return new Lineariser(POSE + SHAPE).at(hands[i], terms.get(i));
                    })
                    .toList()
                    .forEach(frame -> addReduced(frame, share, reduced));
            shape = Linearisation.moved(shape, reduced.step(0));
        }
        return shape;
    }

    private static NormalEquations prior(HandShape shape) {
        NormalEquations equations = new NormalEquations(SHAPE);
        for (int i = 0; i < SHAPE; i++) {
            double spread = i == 0 ? SCALE_SPREAD : PROPORTION_SPREAD;
            equations.addSingle(
                    i, 1 / spread, Math.log(i == 0 ? shape.scale() : shape.proportions()[i - 1]) / spread, 1);
        }
        return equations;
    }

    /** Adds what one frame says about the shape once its pose has adapted. */
    private static void addReduced(NormalEquations frame, double share, NormalEquations reduced) {
        DMatrixRMaj pose = new DMatrixRMaj(POSE, POSE);
        for (int i = 0; i < POSE; i++) {
            for (int j = 0; j < POSE; j++) {
                pose.set(i, j, frame.hessian.get(Math.max(i, j), Math.min(i, j)));
            }
        }
        DMatrixRMaj coupling =
                CommonOps_DDRM.transpose(CommonOps_DDRM.extract(frame.hessian, POSE, POSE + SHAPE, 0, POSE), null);
        DMatrixRMaj adapted = new DMatrixRMaj(POSE, SHAPE);
        if (!CommonOps_DDRM.solveSPD(pose, coupling.copy(), adapted)) {
            return;
        }
        DMatrixRMaj absorbed = CommonOps_DDRM.multTransA(coupling, adapted, null);
        for (int i = 0; i < SHAPE; i++) {
            reduced.gradient[i] += share * frame.gradient[POSE + i];
            for (int k = 0; k < POSE; k++) {
                reduced.gradient[i] -= share * adapted.get(k, i) * frame.gradient[k];
            }
            for (int j = 0; j <= i; j++) {
                reduced.hessian.add(i, j, share * (frame.hessian.get(POSE + i, POSE + j) - absorbed.get(i, j)));
            }
        }
    }
}

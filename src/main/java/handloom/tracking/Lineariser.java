package handloom.tracking;

import handloom.hand.Hand;
import java.util.List;

/** Sums terms into normal equations, for one hand after another in the same memory. One thread at a time. */
final class Lineariser {
    private final Linearisation at;
    private final NormalEquations equations;

    /** @param parameters {@link Linearisation#POSE}, or that and {@link Linearisation#SHAPE} */
    Lineariser(int parameters) {
        at = new Linearisation(parameters);
        equations = new NormalEquations(parameters);
    }

    /** Valid until the next call. */
    NormalEquations at(Hand hand, List<Term> terms) {
        at.set(hand);
        equations.clear();
        for (Term term : terms) {
            term.add(at, equations);
        }
        for (MovingPoint point : at.moving) {
            point.addTo(equations);
        }
        equations.holdAtLimits(hand.pose());
        return equations;
    }
}

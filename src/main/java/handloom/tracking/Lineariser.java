package handloom.tracking;

import handloom.hand.Hand;
import handloom.hand.Keypoint;
import java.util.Arrays;
import java.util.List;

/** Sums terms into normal equations, for one hand after another in the same memory. One thread at a time. */
final class Lineariser {
    private final MovingPoint[] moving = new MovingPoint[Keypoint.ESTIMATED];
    private final NormalEquations equations;

    /** @param parameters {@link Linearisation#POSE}, or that and {@link Linearisation#SHAPE} */
    Lineariser(int parameters) {
        Arrays.setAll(moving, _ -> new MovingPoint());
        equations = new NormalEquations(parameters);
    }

    /** Valid until the next call. */
    NormalEquations at(Hand hand, List<Term> terms) {
        Linearisation at = new Linearisation(hand, equations.gradient.length, moving);
        equations.clear();
        for (Term term : terms) {
            term.add(at, equations);
        }
        for (MovingPoint point : moving) {
            point.addTo(equations);
        }
        equations.holdAtLimits(hand.pose());
        return equations;
    }
}

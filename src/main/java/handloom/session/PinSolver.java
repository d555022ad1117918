package handloom.session;

import handloom.geometry.Camera;
import handloom.geometry.Ray;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.tracking.PoseSolver;
import handloom.tracking.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves a hand as little as it takes to bring its pinned keypoints under their pixels. */
final class PinSolver {
    // Expected errors: a pin is all but exact, and the rest of the hand gives way to it.
    private static final double PIN_MM = 0.05;
    private static final double OTHER_POINTS_MM = 10;
    private static final double ANGLES_RADIANS = 0.5;

    /** Stiff pins are approached in stages, since the solver would crawl along them from far away. */
    private static final double[] SLACK = {40, 6, 1};

    private PinSolver() {}

    /** Null for a pin outside what its lens can see, or on the palm centre, which no network marks. */
    static @Nullable Hand solve(Hand start, List<Edit.Pin> pins, List<Camera> cameras) {
        Hand hand = start;
        for (double slack : SLACK) {
            List<Term> terms = new ArrayList<>();
            terms.add(Term.nearPoints(start.keypoints(), OTHER_POINTS_MM));
            terms.add(Term.nearAngles(start.pose(), ANGLES_RADIANS));
            for (Edit.Pin pin : pins) {
                Ray ray = cameras.get(pin.camera()).ray(pin.pixel());
                if (ray == null || pin.keypoint() == Keypoint.PALM) {
                    return null;
                }
                terms.add(Term.onRay(pin.keypoint().ordinal(), ray, slack * PIN_MM));
            }
            hand = PoseSolver.solve(hand, terms);
        }
        return hand;
    }
}

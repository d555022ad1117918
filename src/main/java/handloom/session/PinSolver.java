package handloom.session;

import handloom.geometry.Camera;
import handloom.geometry.Ray;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.tracking.PoseSolver;
import handloom.tracking.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves a hand as little as it takes to bring its pinned keypoints under their pixels. */
final class PinSolver {
    // Expected errors: a pin is all but exact, its own digit gives way first, and the rest of the hand only if it must.
    private static final double PIN_MM = 0.05;
    private static final double HELD_MM = 1.5;
    private static final double FREE_MM = 30;
    private static final double ANGLES_RADIANS = 0.5;

    /** Stiff pins are approached in stages, since the solver would crawl along them from far away. */
    private static final double[] SLACK = {40, 6, 1};

    private PinSolver() {}

    /** Null for a pin outside what its lens can see, or on the palm centre, which no network marks. */
    static @Nullable Hand solve(Hand start, List<Edit.Pin> pins, List<Camera> cameras) {
        @Nullable Vec3[] held = start.keypoints();
        for (Edit.Pin pin : pins) {
            int keypoint = pin.keypoint().ordinal();
            for (int k = 0; k < Keypoint.ESTIMATED; k++) {
                // The wrist and the knuckles can only move with the whole hand.
                if (onPalm(keypoint) || (!onPalm(k) && (k - 1) / 4 == (keypoint - 1) / 4)) {
                    held[k] = null;
                }
            }
        }
        Hand hand = start;
        for (double slack : SLACK) {
            List<Term> terms = new ArrayList<>();
            terms.add(Term.nearPoints(held, HELD_MM));
            terms.add(Term.nearPoints(start.keypoints(), FREE_MM));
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

    private static boolean onPalm(int keypoint) {
        return keypoint == 0 || Keypoint.parent(keypoint) == 0;
    }
}

package handloom.tracking;

import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Refines a run of frames together: each hand is fitted again to its observations and to a small acceleration against
 * its neighbours on both sides. Frames are solved in turn, back and forth, so the time is linear in their number.
 */
final class SequenceRefiner {
    private static final int SWEEPS = 4;

    // Blocks of this many frames that do not touch are solved at once.
    private static final int BLOCK = 16;

    private static final double[] SECOND_DIFFERENCE = {1, -2, 1};

    private final MotionModel motion;
    private final SolverWeights weights;

    SequenceRefiner(MotionModel motion, SolverWeights weights) {
        this.motion = motion;
        this.weights = weights;
    }

    /** Replaces the fixes from {@code first} up to {@code end}; the others are held. Null marks a frame with no hand. */
    void refine(@Nullable Fix[] fixes, int first, int end) {
        Vec3[][] points = new Vec3[fixes.length][];
        List<List<Term>> observed = new ArrayList<>();
        for (int t = 0; t < fixes.length; t++) {
            Fix fix = fixes[t];
            points[t] = fix == null ? new Vec3[0] : fix.hand().keypoints();
            observed.add(fix == null ? List.of() : PoseSolver.observed(fix.observations(), weights));
        }
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            boolean forwards = sweep % 2 == 0;
            for (int turn = 0; turn < 2; turn++) {
                IntStream.iterate(first + turn * BLOCK, start -> start < end, start -> start + 2 * BLOCK)
                        .boxed()
                        .toList()
                        .parallelStream()
                        .forEach(start -> {
                            int stop = Math.min(end, start + BLOCK);
                            for (int i = start; i < stop; i++) {
                                int t = forwards ? i : stop - 1 - (i - start);
                                improve(fixes, points, t, observed.get(t));
                            }
                        });
            }
        }
    }

    private void improve(@Nullable Fix[] fixes, Vec3[][] points, int t, List<Term> observed) {
        Fix fix = fixes[t];
        if (fix != null) {
            List<Term> terms = new ArrayList<>(observed);
            addAcceleration(points, t, terms);
            addJointSpeed(fixes, t, terms);
            Hand hand = PoseSolver.step(fix.hand(), terms);
            fixes[t] = fix.with(hand);
            points[t] = hand.keypoints();
        }
    }

    /** Up to three second differences hold a frame; together they draw each keypoint to one place. */
    private void addAcceleration(Vec3[][] points, int t, List<Term> terms) {
        int first = Math.max(0, t - 2);
        double[] shares = new double[Math.min(points.length, t + 3) - first];
        for (int start = first; start <= t && start + 2 < points.length; start++) {
            if (points[start].length > 0 && points[start + 1].length > 0 && points[start + 2].length > 0) {
                for (int i = 0; i < SECOND_DIFFERENCE.length; i++) {
                    shares[start + i - first] += SECOND_DIFFERENCE[t - start] * SECOND_DIFFERENCE[i];
                }
            }
        }
        double stiffness = shares[t - first];
        if (stiffness > 0) {
            shares[t - first] = 0;
            Vec3[] pull = new Vec3[Keypoint.ESTIMATED];
            Arrays.setAll(pull, k -> blend(points, first, shares, k, -1 / stiffness));
            terms.add(new PointTerm(Term.Kind.TEMPORAL, pull, motion.accelerationError() / Math.sqrt(stiffness)));
        }
    }

    /** A weighted sum of one keypoint's places in the frames from {@code first} on. */
    private static Vec3 blend(Vec3[][] points, int first, double[] shares, int keypoint, double factor) {
        double x = 0;
        double y = 0;
        double z = 0;
        for (int i = 0; i < shares.length; i++) {
            if (shares[i] != 0) {
                Vec3 point = points[first + i][keypoint];
                x += shares[i] * point.x();
                y += shares[i] * point.y();
                z += shares[i] * point.z();
            }
        }
        return new Vec3(factor * x, factor * y, factor * z);
    }

    private void addJointSpeed(@Nullable Fix[] fixes, int t, List<Term> terms) {
        for (int neighbour : new int[] {t - 1, t + 1}) {
            Fix fix = neighbour >= 0 && neighbour < fixes.length ? fixes[neighbour] : null;
            if (fix != null) {
                terms.add(Term.nearAngles(fix.hand().pose(), motion.angleError()));
            }
        }
    }
}

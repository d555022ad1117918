package handloom.evaluation;

import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * A linear map from our keypoints to another definition of them (MEgATrack, section 5.6). Each point moves by a
 * weighted sum of the hand's points about their centre, so the map turns and moves with the hand and cannot absorb an
 * error in the calibration.
 */
final class KeypointMap {
    /** Keeps the weights small along directions in which the hand hardly varies, in mm² for each hand fitted. */
    private static final double RIDGE = 100;

    private static final int POINTS = Keypoint.ESTIMATED;

    private final Map<Keypoint, double[]> weights = new EnumMap<>(Keypoint.class);

    /** Fitted to tracked hands of one side. */
    KeypointMap(List<Comparison> hands) {
        for (Keypoint keypoint : Keypoint.values()) {
            List<Comparison> known = hands.stream()
                    .filter(hand -> hand.truth().containsKey(keypoint))
                    .toList();
            if (!known.isEmpty()) {
                weights.put(keypoint, fit(keypoint, known));
            }
        }
    }

    private static double[] fit(Keypoint keypoint, List<Comparison> hands) {
        DMatrixRMaj normal = CommonOps_DDRM.identity(POINTS);
        CommonOps_DDRM.scale(RIDGE * hands.size(), normal);
        DMatrixRMaj target = new DMatrixRMaj(POINTS, 1);
        for (Comparison hand : hands) {
            Vec3[] offsets = offsets(Objects.requireNonNull(hand.tracked()));
            Vec3 miss = Objects.requireNonNull(hand.truth().get(keypoint)).minus(hand.trackedPoint(keypoint));
            for (int i = 0; i < POINTS; i++) {
                target.add(i, 0, offsets[i].dot(miss));
                for (int j = 0; j < POINTS; j++) {
                    normal.add(i, j, offsets[i].dot(offsets[j]));
                }
            }
        }
        DMatrixRMaj solution = new DMatrixRMaj(POINTS, 1);
        CommonOps_DDRM.solve(normal, target, solution);
        return solution.getData();
    }

    Comparison apply(Comparison hand) {
        Vec3[] tracked = hand.tracked();
        if (tracked == null) {
            return hand;
        }
        Vec3[] offsets = offsets(tracked);
        Vec3[] mapped = tracked.clone();
        weights.forEach((keypoint, weight) -> {
            for (int i = 0; i < POINTS; i++) {
                mapped[keypoint.ordinal()] = mapped[keypoint.ordinal()].plus(offsets[i].times(weight[i]));
            }
        });
        return new Comparison(hand.frame(), hand.side(), hand.truth(), mapped, hand.stereo());
    }

    private static Vec3[] offsets(Vec3[] keypoints) {
        Vec3[] estimated = Arrays.copyOf(keypoints, POINTS);
        Vec3 centre = Vec3.mean(estimated);
        return Arrays.stream(estimated).map(point -> point.minus(centre)).toArray(Vec3[]::new);
    }
}

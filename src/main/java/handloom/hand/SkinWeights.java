package handloom.hand;

import handloom.geometry.Rigid;
import handloom.geometry.Smooth;
import handloom.geometry.Vec3;
import java.util.Arrays;

/**
 * How much each frame moves a point of the skin. The frames are the skeleton's bones, then for each bone but the palm
 * one turned halfway from its parent, which keeps a bent joint from collapsing, and last the forearm.
 */
final class SkinWeights {
    static final int HALFWAY = Skeleton.BONES - 1;
    static final int FOREARM = Skeleton.BONES + HALFWAY;
    static final int FRAMES = FOREARM + 1;

    /** Half the length of skin over which a digit's three joints bend, in millimetres. */
    private static final double[] THUMB_BLEND = {16, 11, 8};

    private static final double[] FINGER_BLEND = {13, 8, 6};

    private SkinWeights() {}

    /** The weight of every frame at a point of the bind pose; they add up to 1. */
    static double[] at(Vec3 point, PosedSkeleton bind) {
        double[] shares = digitShares(point, bind.keypoints());
        double[] weights = new double[FRAMES];
        for (int digit = 0; digit < Skeleton.DIGITS; digit++) {
            double left = shares[digit];
            for (int link = 0; link < 3; link++) {
                int bone = 1 + 3 * digit + link;
                Rigid frame = bind.worldFromBone(digit, link);
                double along =
                        point.minus(frame.translation()).dot(frame.rotation().apply(Vec3.Y));
                double past = Math.clamp(along / (digit == 0 ? THUMB_BLEND : FINGER_BLEND)[link], -1, 1);
                weights[Skeleton.parentBone(bone)] += left * Math.max(0, -past);
                weights[HALFWAY + bone] += left * (1 - Math.abs(past));
                left *= Math.max(0, past);
            }
            weights[3 + 3 * digit] += left;
        }
        double arm = Smooth.step(14, -22, point.y());
        Arrays.setAll(weights, i -> i == FOREARM ? arm : weights[i] * (1 - arm));
        return weights;
    }

    /** Which digit's ray, from the wrist to its tip, a point belongs to: sharply between fingers, softly for the thumb. */
    private static double[] digitShares(Vec3 point, Vec3[] keypoints) {
        double[] distances = new double[Skeleton.DIGITS];
        Arrays.fill(distances, Double.POSITIVE_INFINITY);
        for (int k = Keypoint.THUMB_MCP.ordinal(); k < Keypoint.ESTIMATED; k++) {
            Limb bone = Limb.round(keypoints[Keypoint.parent(k)], keypoints[k], 0, 0);
            distances[(k - 1) / 4] = Math.min(distances[(k - 1) / 4], bone.distance(point));
        }
        double nearest = Arrays.stream(distances, 1, Skeleton.DIGITS).min().orElseThrow();
        double[] shares = new double[Skeleton.DIGITS];
        Arrays.setAll(shares, digit -> digit == 0 ? 0 : Smooth.step(8, 0, distances[digit] - nearest));
        double total = Arrays.stream(shares).sum();
        double thumb = Smooth.step(16, -18, distances[0] - nearest);
        Arrays.setAll(shares, digit -> digit == 0 ? thumb : shares[digit] * (1 - thumb) / total);
        return shares;
    }
}

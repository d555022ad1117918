package handloom.hand;

import handloom.geometry.Vec3;

/**
 * The soft tissue round a skeleton, as factors on a generic adult's. Lengths are millimetres at scale 1.
 *
 * @param fingers the thickness of all digits
 * @param taper a further factor at the fingertips
 * @param palm the thickness of the palm
 * @param pads the bulk of the muscles under the thumb and the little finger
 * @param knuckles how far the joints stand out; 0 hides them
 * @param webbing how far the skin between the fingers reaches
 * @param wrist the thickness of wrist and forearm
 */
public record HandFlesh(
        double fingers, double taper, double palm, double pads, double knuckles, double webbing, double wrist) {
    public static final HandFlesh GENERIC = new HandFlesh(1, 1, 1, 1, 1, 1, 1);

    /** How far the skin reaches past a tip keypoint, which lies under the middle of the nail. */
    public static final double TIP_OVERHANG = 6.5;

    private static final double WRIST_RADIUS = 20;
    private static final double[][] RADII = {
        {16, 13.4, 11.3, 9.4},
        {12.4, 10.3, 8.9, 7.8},
        {12.4, 10.4, 9.1, 8.0},
        {11.8, 9.8, 8.5, 7.6},
        {11.2, 8.8, 7.8, 6.9}
    };

    /** Half the thickness of the hand at one of the first 21 keypoints. */
    public double radius(int keypoint) {
        if (keypoint == 0) {
            return WRIST_RADIUS * wrist;
        }
        int link = (keypoint - 1) % 4;
        return RADII[(keypoint - 1) / 4][link] * fingers * (1 + (taper - 1) * link / 3);
    }

    /** The centre of the ball of {@link #radius} that fills the hand at a keypoint; at a tip it ends the finger. */
    Vec3 centre(Vec3[] keypoints, int keypoint, double scale) {
        if (keypoint == 0 || keypoint % 4 != 0) {
            return keypoints[keypoint];
        }
        Vec3 back = keypoints[keypoint - 1].minus(keypoints[keypoint]).unit();
        return keypoints[keypoint].plus(back.times((radius(keypoint) - TIP_OVERHANG) * scale));
    }
}

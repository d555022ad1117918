package handloom.inference;

import handloom.geometry.Vec2;
import handloom.hand.Side;

/**
 * The 21 keypoints that a network saw in a crop.
 *
 * @param positions in crop coordinates, unmirrored
 * @param relativeDistances distance from the camera less the mean of all 21, in crop widths at that mean distance
 * @param confidences from 0 to 1
 * @param presence the probability that the crop holds a hand
 * @param rightness the probability that it is a person's right hand
 */
public record KeypointEstimate(
        Vec2[] positions, double[] relativeDistances, double[] confidences, double presence, double rightness) {
    public double probability(Side side) {
        return side == Side.RIGHT ? rightness : 1 - rightness;
    }
}

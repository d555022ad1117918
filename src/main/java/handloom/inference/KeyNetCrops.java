package handloom.inference;

import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.CropSampler;
import handloom.image.Image;
import handloom.image.View;
import java.util.Arrays;

/** How a crop and its keypoints look to KeyNet, which sees every hand as a left one. Training sets use the same code. */
public final class KeyNetCrops {
    /** The numbers that describe a hand: x, y and relative distance for each keypoint in turn. */
    public static final int VALUES = 3 * Keypoint.ESTIMATED;

    private KeyNetCrops() {}

    public static Image image(View view, CropCamera crop, Side side, CropSampler sampler) {
        return sampler.sample(view, crop, false, side == Side.RIGHT);
    }

    /** Keypoints in the world as {@link #VALUES} numbers, in the units of {@link KeypointEstimate}. */
    public static float[] encode(CropCamera crop, Side side, Vec3[] keypoints) {
        double[] distances = new double[Keypoint.ESTIMATED];
        Arrays.setAll(distances, k -> keypoints[k].distance(crop.position()));
        double mean = Arrays.stream(distances).sum() / Keypoint.ESTIMATED;
        double[] places = crop.project(keypoints);
        float[] values = new float[VALUES];
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            Vec2 position = mirrored(places[2 * k], places[2 * k + 1], side);
            values[3 * k] = (float) position.x();
            values[3 * k + 1] = (float) position.y();
            values[3 * k + 2] = (float) ((distances[k] - mean) / (2 * crop.halfWidth() * mean));
        }
        return values;
    }

    /** Between crop coordinates and the network's, either way. */
    static Vec2 mirrored(double x, double y, Side side) {
        return new Vec2(side == Side.RIGHT ? 1 - x : x, y);
    }
}

package handloom.inference;

import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;

/** Our KeyNet (MEgATrack, section 3.4): a 96×96 grey crop and the predicted keypoints in, 21 keypoints out. */
final class KeyNetEstimator implements KeypointEstimator {
    private static final int SIZE = 96;

    // The network says how far off it expects each keypoint to be. This error, in crop widths, earns full confidence.
    private static final double BEST_ERROR = 0.012;

    private final Network network;

    KeyNetEstimator(Network network) {
        this.network = network;
    }

    @Override
    public KeypointEstimate estimate(Request request) {
        Side side = request.side();
        Vec3[] predicted = request.predicted();
        float[][] outputs = network.run(inputs -> {
            Network.putGrey(input(request), inputs[0]);
            inputs[1].put(
                    predicted == null
                            ? new float[KeyNetCrops.VALUES]
                            : KeyNetCrops.encode(request.crop(), side, predicted));
        });
        float[] values = outputs[0];
        Vec2[] positions = new Vec2[Keypoint.ESTIMATED];
        double[] distances = new double[Keypoint.ESTIMATED];
        double[] confidences = new double[Keypoint.ESTIMATED];
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            positions[k] = KeyNetCrops.mirrored(new Vec2(values[3 * k], values[3 * k + 1]), side);
            distances[k] = values[3 * k + 2];
            confidences[k] = Math.min(1, BEST_ERROR / outputs[1][k]);
        }
        double looksLeft = outputs[3][0];
        return new KeypointEstimate(
                positions, distances, confidences, outputs[2][0], side == Side.RIGHT ? looksLeft : 1 - looksLeft);
    }

    @Override
    public Image input(Request request) {
        return KeyNetCrops.image(request.view(), request.crop(), request.side(), SIZE);
    }
}

package handloom.inference;

import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;
import java.util.List;

/** Our KeyNet (MEgATrack, section 3.4): a 96×96 grey crop and the predicted keypoints in, 21 keypoints out. */
final class KeyNetEstimator implements KeypointEstimator {
    private static final int SIZE = 96;

    // The heatmaps' grid, and how far outside the crop its outermost centres lie.
    private static final int CELLS = 12;
    private static final double OVERHANG = 0.04;

    // The network says how far off it expects each keypoint to be. This error, in crop widths, earns full confidence.
    private static final double BEST_ERROR = 0.012;

    static final Network.Contract CONTRACT = new Network.Contract(
            "a KeyNet",
            List.of(SIZE * SIZE, KeyNetCrops.VALUES),
            List.of(KeyNetCrops.VALUES, Keypoint.ESTIMATED, 1, 1, Keypoint.ESTIMATED * CELLS * CELLS));

    private final Network network;

    KeyNetEstimator(Network network) {
        this.network = network;
    }

    @Override
    public KeypointEstimate estimate(Request request) {
        Side side = request.side();
        float[][] outputs = run(request);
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

    private float[][] run(Request request) {
        Vec3[] predicted = request.predicted();
        return network.run(inputs -> {
            Network.putGrey(input(request), inputs[0]);
            inputs[1].put(
                    predicted == null
                            ? new float[KeyNetCrops.VALUES]
                            : KeyNetCrops.encode(request.crop(), request.side(), predicted));
        });
    }

    @Override
    public boolean mirrors(Request request) {
        return request.side() == Side.RIGHT;
    }

    @Override
    public Image heatmap(Request request) {
        float[] heatmaps = run(request)[4];
        Image image = Image.blank(SIZE, SIZE, 1);
        for (int pixel = 0; pixel < SIZE * SIZE; pixel++) {
            int cell = cell(pixel / SIZE) * CELLS + cell(pixel % SIZE);
            float hottest = 0;
            for (int k = 0; k < Keypoint.ESTIMATED; k++) {
                hottest = Math.max(hottest, heatmaps[k * CELLS * CELLS + cell]);
            }
            image.pixels()[pixel] = (byte) (255 * hottest);
        }
        return image;
    }

    private static int cell(int pixel) {
        return (int) Math.round(((pixel + 0.5) / SIZE + OVERHANG) / (1 + 2 * OVERHANG) * (CELLS - 1));
    }

    @Override
    public Image input(Request request) {
        return KeyNetCrops.image(request.view(), request.crop(), request.side(), SIZE);
    }
}

package handloom.inference;

import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.image.Contrast;
import handloom.image.CropSampler;
import handloom.image.Image;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * MediaPipe's hand landmark networks. They take no history, and have one confidence for the whole hand. Quick requests go
 * to the lite network, at half the cost; the full one takes the others, and what the lite one doubts.
 */
final class LandmarkEstimator implements KeypointEstimator {
    private static final int SIZE = 224;

    // MediaPipe's graph divides the network's z by this to get the scale of x and y.
    private static final double DEPTH_NORMALISATION = 0.4;

    // Where unsure of depth, the network flattens the hand; this is by how much, on rendered hands.
    private static final double DEPTH_GAIN = 1.25;

    // What is left of the confidence for a point that the camera cannot see, which the network can only guess.
    private static final double GUESSED = 0.15;

    // Against KeyNet's surest keypoints, since these networks do not say which ones they had to guess.
    private static final double PRECISION = 0.55;

    // Between these, the lite network's belief in a hand is worth a check.
    private static final double HOPELESS = 0.05;
    private static final double SURE = 0.75;

    private static final ThreadLocal<CropSampler> SAMPLER = ThreadLocal.withInitial(() -> new CropSampler(SIZE));

    static final Network.Contract CONTRACT = new Network.Contract(
            "MediaPipe's landmark network", List.of(3 * SIZE * SIZE), List.of(3 * Keypoint.ESTIMATED, 1, 1));

    private final Network full;
    private final Network lite;

    LandmarkEstimator(Network full, Network lite) {
        this.full = full;
        this.lite = lite;
    }

    @Override
    public KeypointEstimate estimate(Request request) {
        Image crop = sample(request);
        Consumer<FloatBuffer[]> fill = inputs -> Network.putColourPlanes(crop, inputs[0]);
        float[][] outputs = request.effort() == Effort.FULL ? null : lite.run(fill);
        if (outputs == null || (outputs[1][0] > HOPELESS && outputs[1][0] < SURE)) {
            outputs = full.run(fill);
        }
        float[] landmarks = outputs[0];
        double presence = outputs[1][0];
        Vec2[] positions = new Vec2[Keypoint.ESTIMATED];
        double[] distances = new double[Keypoint.ESTIMATED];
        double[] confidences = new double[Keypoint.ESTIMATED];
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            positions[k] = new Vec2(landmarks[3 * k] / SIZE, landmarks[3 * k + 1] / SIZE);
            distances[k] = DEPTH_GAIN * landmarks[3 * k + 2] / (SIZE * DEPTH_NORMALISATION);
            confidences[k] = PRECISION
                    * presence
                    * (request.view()
                                    .camera()
                                    .sees(request.crop().ray(positions[k]).at(1000))
                            ? 1
                            : GUESSED);
        }
        double mean = Arrays.stream(distances).sum() / Keypoint.ESTIMATED;
        Arrays.setAll(distances, k -> distances[k] - mean);
        return new KeypointEstimate(positions, distances, confidences, presence, outputs[2][0]);
    }

    @Override
    public Image input(Request request) {
        return Contrast.stretched(sample(request));
    }

    private static Image sample(Request request) {
        return SAMPLER.get().sample(request.view(), request.crop(), true, false);
    }
}

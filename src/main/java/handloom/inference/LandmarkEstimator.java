package handloom.inference;

import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.image.Contrast;
import handloom.image.CropSampler;
import handloom.image.Image;
import java.util.Arrays;

/** MediaPipe's hand landmark network. It takes no history, and has one confidence for the whole hand. */
final class LandmarkEstimator implements KeypointEstimator {
    private static final int SIZE = 224;

    // MediaPipe's graph divides the network's z by this to get the scale of x and y.
    private static final double DEPTH_NORMALISATION = 0.4;

    // What is left of the confidence for a point that the camera cannot see, which the network can only guess.
    private static final double GUESSED = 0.15;

    private final Network network;

    LandmarkEstimator(Network network) {
        this.network = network;
    }

    @Override
    public KeypointEstimate estimate(Request request) {
        float[][] outputs = network.run(inputs -> Network.putColourPlanes(sample(request), inputs[0]));
        float[] landmarks = outputs[0];
        double presence = outputs[1][0];
        Vec2[] positions = new Vec2[Keypoint.ESTIMATED];
        double[] distances = new double[Keypoint.ESTIMATED];
        double[] confidences = new double[Keypoint.ESTIMATED];
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            positions[k] = new Vec2(landmarks[3 * k] / SIZE, landmarks[3 * k + 1] / SIZE);
            distances[k] = landmarks[3 * k + 2] / (SIZE * DEPTH_NORMALISATION);
            confidences[k] = presence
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
        return CropSampler.sample(request.view(), request.crop(), SIZE, true, false);
    }
}

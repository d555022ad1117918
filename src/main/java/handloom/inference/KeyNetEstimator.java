package handloom.inference;

import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.CropSampler;
import handloom.image.Image;
import java.util.List;
import java.util.stream.IntStream;

/** Our KeyNet (MEgATrack, section 3.4): a 96×96 grey crop and the predicted keypoints in, 21 keypoints out. */
final class KeyNetEstimator implements KeypointEstimator {
    private static final int SIZE = 96;

    // The heatmaps' grid, and how far outside the crop its outermost centres lie.
    private static final int CELLS = 12;
    private static final double OVERHANG = 0.04;

    // The network says how far off it expects each keypoint to be. This error, in crop widths, earns full confidence.
    private static final double BEST_ERROR = 0.012;

    // Their place among the outputs. The tracker needs only those before them.
    private static final int HEATMAPS = 4;

    // The other cores decode.
    private static final int THREADS = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

    private static final ThreadLocal<CropSampler> SAMPLER = ThreadLocal.withInitial(() -> new CropSampler(SIZE));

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
        return together(List.of(request)).getFirst();
    }

    /** Much of so small a network's time goes to starting its layers, so four crops together save a third. */
    @Override
    public List<List<Request>> batches(List<Request> requests) {
        int count = requests.size();
        int size = Math.min(network.mostSamples(), (count + THREADS - 1) / THREADS);
        return IntStream.iterate(0, first -> first < count, first -> first + size)
                .mapToObj(first -> requests.subList(first, Math.min(count, first + size)))
                .toList();
    }

    @Override
    public List<KeypointEstimate> together(List<Request> batch) {
        float[][] outputs = run(batch, HEATMAPS);
        return IntStream.range(0, batch.size())
                .mapToObj(i -> read(outputs, i, batch.get(i).side()))
                .toList();
    }

    private static KeypointEstimate read(float[][] outputs, int sample, Side side) {
        float[] values = outputs[0];
        Vec2[] positions = new Vec2[Keypoint.ESTIMATED];
        double[] distances = new double[Keypoint.ESTIMATED];
        double[] confidences = new double[Keypoint.ESTIMATED];
        for (int k = 0, at = sample * Keypoint.ESTIMATED; k < Keypoint.ESTIMATED; k++, at++) {
            positions[k] = KeyNetCrops.mirrored(values[3 * at], values[3 * at + 1], side);
            distances[k] = values[3 * at + 2];
            confidences[k] = Math.min(1, BEST_ERROR / outputs[1][at]);
        }
        double looksLeft = outputs[3][sample];
        return new KeypointEstimate(
                positions, distances, confidences, outputs[2][sample], side == Side.RIGHT ? looksLeft : 1 - looksLeft);
    }

    private float[][] run(List<Request> batch, int outputCount) {
        return network.run(batch.size(), outputCount, inputs -> {
            for (Request request : batch) {
                Vec3[] predicted = request.predicted();
                Network.putGrey(image(request, SAMPLER.get()), inputs[0]);
                inputs[1].put(
                        predicted == null
                                ? new float[KeyNetCrops.VALUES]
                                : KeyNetCrops.encode(request.crop(), request.side(), predicted));
            }
        });
    }

    @Override
    public boolean mirrors(Request request) {
        return request.side() == Side.RIGHT;
    }

    @Override
    public Image heatmap(Request request) {
        float[] heatmaps = run(List.of(request), HEATMAPS + 1)[HEATMAPS];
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
        return image(request, new CropSampler(SIZE));
    }

    private static Image image(Request request, CropSampler sampler) {
        return KeyNetCrops.image(request.view(), request.crop(), request.side(), sampler);
    }
}

package handloom.inference;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.image.CropSampler;
import handloom.image.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** MediaPipe's palm detector, run on one tile of the view at a time. */
final class PalmDetector implements HandDetector {
    private static final int SIZE = 192;
    private static final int VALUES = 18;
    private static final int FINE_ANCHORS = 24 * 24 * 2;
    private static final int ANCHORS = FINE_ANCHORS + 12 * 12 * 6;

    // Low, because the keypoint network checks every find.
    private static final double MIN_SCORE = 0.4;
    private static final int MAX_FINDS = 3;

    // The hand's square against the palm's box.
    private static final double HAND_PER_PALM = 2.6;
    private static final double SHIFT_TO_FINGERS = 0.5;

    static final Network.Contract CONTRACT = new Network.Contract(
            "MediaPipe's palm detector", List.of(3 * SIZE * SIZE), List.of(ANCHORS * VALUES, ANCHORS));

    private final Supplier<Network> network;
    private final Map<Intrinsics, List<CropCamera>> tiles = new ConcurrentHashMap<>();

    PalmDetector(Supplier<Network> network) {
        this.network = network;
    }

    @Override
    public int regions(Intrinsics intrinsics) {
        return tiles.computeIfAbsent(intrinsics, Tiles::of).size();
    }

    @Override
    public List<Detection> detect(View view, int region) {
        Camera camera = view.camera();
        CropCamera inCamera =
                tiles.computeIfAbsent(camera.intrinsics(), Tiles::of).get(region);
        CropCamera tile = new CropCamera(
                camera.position(),
                camera.cameraFromWorld().rotation().inverse().times(inCamera.worldFromCrop()),
                inCamera.halfWidth());
        float[][] outputs = network.get()
                .run(inputs ->
                        Network.putColourPlanes(new CropSampler(SIZE).sample(view, tile, true, false), inputs[0]));
        float[] logits = outputs[1];
        List<Integer> anchors = IntStream.range(0, logits.length)
                .filter(anchor -> logits[anchor] > Math.log(MIN_SCORE / (1 - MIN_SCORE)))
                .boxed()
                .sorted(Comparator.comparingDouble(anchor -> -logits[anchor]))
                .toList();
        List<Box> palms = new ArrayList<>();
        List<Detection> finds = new ArrayList<>();
        for (int anchor : anchors) {
            float[] values = Arrays.copyOfRange(outputs[0], anchor * VALUES, (anchor + 1) * VALUES);
            Vec2 centre = anchorCentre(anchor).plus(new Vec2(values[0], values[1]).times(1.0 / SIZE));
            double half = Math.max(values[2], values[3]) / (2.0 * SIZE);
            Box palm = new Box(centre.x() - half, centre.y() - half, centre.x() + half, centre.y() + half);
            Vec2 up = new Vec2(values[8] - values[4], values[9] - values[5]);
            if (half > 0
                    && up.norm() > 0
                    && finds.size() < MAX_FINDS
                    && palms.stream().allMatch(other -> other.overlap(palm) < 0.3)) {
                palms.add(palm);
                finds.add(new Detection(
                        handCrop(tile, centre, up.times(2 * half / up.norm())),
                        true,
                        null,
                        1 / (1 + Math.exp(-logits[anchor]))));
            }
        }
        return finds;
    }

    private static CropCamera handCrop(CropCamera tile, Vec2 palmCentre, Vec2 upByOnePalm) {
        Vec3 wristEnd = tile.ray(palmCentre.minus(upByOnePalm.times(0.5))).direction();
        Vec3 fingerEnd = tile.ray(palmCentre.plus(upByOnePalm.times(0.5))).direction();
        Vec3 forward =
                tile.ray(palmCentre.plus(upByOnePalm.times(SHIFT_TO_FINGERS))).direction();
        return CropCamera.aimed(
                tile.position(), forward, fingerEnd.minus(wristEnd), HAND_PER_PALM * wristEnd.distance(fingerEnd) / 2);
    }

    /** Two anchors in each cell of a 24×24 grid, then six in each of a 12×12 one. */
    private static Vec2 anchorCentre(int anchor) {
        int cells = anchor < FINE_ANCHORS ? 24 : 12;
        int cell = anchor < FINE_ANCHORS ? anchor / 2 : (anchor - FINE_ANCHORS) / 6;
        int row = cell / cells;
        return new Vec2((cell % cells + 0.5) / cells, (row + 0.5) / cells);
    }
}

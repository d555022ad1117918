package handloom.tracking;

import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.HandDetector;
import handloom.inference.KeyNetCrops;
import handloom.inference.KeypointEstimate;
import handloom.inference.KeypointEstimator;
import handloom.inference.ModelPack;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Tracks a made-up hand and throws the result away, so that the networks are loaded and Java has compiled the tracker
 * before anyone waits for it. The networks run on blank pictures, and their answers are replaced.
 */
public final class Rehearsal implements HandDetector, KeypointEstimator {

    private static final int TAKES = 8;
    private static final int FRAMES = 3;
    private static final Intrinsics LENS = new Intrinsics(640, 480, 500, 500, 319.5, 239.5, BrownLens.IDEAL);

    private final ModelPack pack;
    private final Vec3[] keypoints = new Hand(
                    Side.LEFT,
                    HandShape.GENERIC,
                    Skeleton.relaxedPose(new Rigid(Rotation.IDENTITY, new Vec3(0, -80, 500))))
            .keypoints();

    private Rehearsal(ModelPack pack) {
        this.pack = pack;
    }

    public static void run(ModelPack pack, TrackerSettings settings) {
        Rehearsal rehearsal = new Rehearsal(pack);
        List<View> views = List.of(view(0, 1), view(1, 3));
        for (int take = 0; take < TAKES; take++) {
            FrameTracker tracker = new FrameTracker(rehearsal, rehearsal, settings, 30, HandCalibration.NONE);
            for (int frame = 0; frame < FRAMES; frame++) {
                tracker.track(views, Map.of());
            }
        }
    }

    private static View view(int index, int channels) {
        Camera camera = new Camera("", LENS, new Rigid(Rotation.IDENTITY, Vec3.X.times(100 * index)));
        return new View(index, camera, Image.blank(LENS.width(), LENS.height(), channels));
    }

    @Override
    public int regions(Intrinsics intrinsics) {
        return 1;
    }

    @Override
    public List<Detection> detect(View view, int region) {
        pack.detector().detect(view, region);
        return List.of(new Detection(HandCrops.around(view.camera().position(), keypoints), true, Side.LEFT, 1));
    }

    @Override
    public KeypointEstimate estimate(Request request) {
        return estimate(List.of(request)).getFirst();
    }

    @Override
    public List<KeypointEstimate> estimate(List<Request> requests) {
        pack.estimator().estimate(requests);
        return requests.stream().map(this::madeUp).toList();
    }

    private KeypointEstimate madeUp(Request request) {
        float[] values = KeyNetCrops.encode(request.crop(), Side.LEFT, keypoints);
        Vec2[] positions = new Vec2[Keypoint.ESTIMATED];
        double[] distances = new double[Keypoint.ESTIMATED];
        double[] confidences = new double[Keypoint.ESTIMATED];
        Arrays.setAll(positions, k -> new Vec2(values[3 * k], values[3 * k + 1]));
        Arrays.setAll(distances, k -> values[3 * k + 2]);
        Arrays.fill(confidences, 1);
        return new KeypointEstimate(positions, distances, confidences, 1, 0);
    }

    @Override
    public boolean hasSecondOpinion() {
        return pack.estimator().hasSecondOpinion();
    }

    @Override
    public Image input(Request request) {
        return pack.estimator().input(request);
    }
}

package handloom.tracking;

import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.HandDetector;
import handloom.inference.KeypointEstimate;
import handloom.inference.KeypointEstimator;
import handloom.recording.Recording;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;

/**
 * A recording of made-up hands with blank pictures, and networks that see those hands perfectly but for noise. It tests
 * the tracker's logic apart from any weights. Each picture's one pixel row holds its frame number.
 */
final class Stage implements Recording, HandDetector, KeypointEstimator, TrackContext {
    final Map<Side, TreeMap<Integer, TrackedHand>> committed =
            Map.of(Side.LEFT, new TreeMap<>(), Side.RIGHT, new TreeMap<>());
    final Map<Integer, Map<Side, Guidance>> guidance = new HashMap<>();
    final List<String> notices = new ArrayList<>();
    final java.util.concurrent.atomic.AtomicIntegerArray detectorRuns;
    final java.util.concurrent.atomic.AtomicIntegerArray estimatorRuns;
    final List<Camera> cameras;
    HandCalibration calibration = HandCalibration.NONE;
    Rig rig;
    double detectorScore = 0.9;

    /** Where set, there is a second network, and the first sees nothing in these frames. */
    IntPredicate firstNetworkBlind;

    IntPredicate secondNetworkBlind = _ -> false;

    private final int frames;
    private final IntFunction<List<Hand>> hands;

    Stage(int cameraCount, int frames, IntFunction<List<Hand>> hands) {
        this.cameras = Scenes.ring(cameraCount);
        this.rig = Rig.fixed(cameras);
        this.frames = frames;
        this.hands = hands;
        this.detectorRuns = new java.util.concurrent.atomic.AtomicIntegerArray(frames);
        this.estimatorRuns = new java.util.concurrent.atomic.AtomicIntegerArray(frames);
    }

    /** A hand that sways and turns about a place. */
    static Hand waving(Side side, int frame, double x) {
        double t = frame / 30.0;
        Rigid wrist = new Rigid(
                Rotation.ofVector(new Vec3(0.4 * Math.sin(2 * t), 0.6, 1.5 * t)),
                new Vec3(x, 40 * Math.sin(3 * t), 30 * Math.cos(2 * t)));
        return new Hand(side, HandShape.GENERIC.withScale(0.92), Skeleton.relaxedPose(wrist));
    }

    Stage run(TrackerSettings settings, Pass pass) {
        new Sweep(this, this, this, settings, pass, this).run();
        return this;
    }

    Stage run(TrackerSettings settings) {
        return run(settings, new Pass(Set.of(Side.values()), 0, frames - 1, true));
    }

    /** The worst error of a side's committed hands. */
    double worstErrorMm(Side side) {
        return committed.get(side).entrySet().stream()
                .mapToDouble(entry -> hands.apply(entry.getKey()).stream()
                        .filter(hand -> hand.side() == side)
                        .mapToDouble(
                                hand -> Scenes.errorMm(hand, entry.getValue().hand()))
                        .min()
                        .orElse(Double.POSITIVE_INFINITY))
                .max()
                .orElseThrow();
    }

    private static int frameOf(View view) {
        return ByteBuffer.wrap(((Image) view.raster()).pixels()).getInt();
    }

    /** The real camera that looks the way a crop of the rig's camera does. */
    private CropCamera moved(CropCamera crop, Camera from, Camera to) {
        return new CropCamera(
                to.position(),
                to.cameraFromWorld()
                        .rotation()
                        .inverse()
                        .times(from.cameraFromWorld().rotation())
                        .times(crop.worldFromCrop()),
                crop.halfWidth());
    }

    @Override
    public KeypointEstimate estimate(Request request) {
        int frame = frameOf(request.view());
        estimatorRuns.incrementAndGet(frame);
        CropCamera crop = moved(
                request.crop(),
                request.view().camera(),
                cameras.get(request.view().index()));
        Random random = new Random(1_000_003L * frame + 7919L * request.view().index());
        ToDoubleFunction<Hand> offCentre =
                hand -> crop.project(Vec3.mean(hand.keypoints())).distance(new Vec2(0.5, 0.5));
        Optional<Hand> seen = hands.apply(frame).stream()
                .filter(hand -> offCentre.applyAsDouble(hand) < 0.3)
                .filter(hand ->
                        HandCrops.around(crop.position(), hand.keypoints()).up().angle(crop.up()) < 1)
                .min(Comparator.comparingDouble(offCentre));
        boolean blind = hasSecondOpinion()
                && (request.effort() == Effort.SECOND ? secondNetworkBlind : firstNetworkBlind).test(frame);
        if (seen.isPresent() && !blind) {
            return Scenes.estimate(crop, seen.get(), 0.008, random);
        }
        KeypointEstimate junk = Scenes.estimate(
                crop,
                waving(Side.LEFT, 0, 0)
                        .with(Skeleton.relaxedPose(new Rigid(
                                crop.rolled(Math.PI).worldFromCrop(),
                                crop.ray(new Vec2(0.5, 0.8)).at(600)))),
                0,
                random);
        return new KeypointEstimate(junk.positions(), junk.relativeDistances(), junk.confidences(), 0.02, 0.5);
    }

    @Override
    public boolean hasSecondOpinion() {
        return firstNetworkBlind != null;
    }

    @Override
    public Image input(Request request) {
        return (Image) request.view().raster();
    }

    @Override
    public int regions(Intrinsics intrinsics) {
        return 1;
    }

    @Override
    public List<Detection> detect(View view, int region) {
        detectorRuns.incrementAndGet(frameOf(view));
        Camera real = cameras.get(view.index());
        return hands.apply(frameOf(view)).stream()
                .map(hand -> new Detection(
                        moved(HandCrops.around(real.position(), hand.keypoints()), real, view.camera()),
                        true,
                        null,
                        detectorScore))
                .toList();
    }

    @Override
    public Rig rig() {
        return rig;
    }

    @Override
    public int frameCount() {
        return frames;
    }

    @Override
    public double framesPerSecond() {
        return 30;
    }

    @Override
    public Image raster(int frame, int camera) {
        return new Image(4, 1, 1, ByteBuffer.allocate(4).putInt(frame).array());
    }

    @Override
    public void close() {}

    @Override
    public Guidance guidance(int frame, Side side) {
        return guidance.getOrDefault(frame, Map.of()).getOrDefault(side, Guidance.NONE);
    }

    @Override
    public TrackedHand hand(int frame, Side side) {
        return committed.get(side).get(frame);
    }

    @Override
    public HandCalibration calibration() {
        return calibration;
    }

    @Override
    public void calibrated(HandCalibration better) {
        calibration = better;
    }

    @Override
    public void preview(int frame, Side side, TrackedHand hand) {}

    @Override
    public void commit(int frame, Side side, TrackedHand hand) {
        committed.get(side).compute(frame, (_, _) -> hand);
    }

    @Override
    public void notice(String line) {
        notices.add(line);
    }

    @Override
    public boolean cancelled() {
        return false;
    }
}

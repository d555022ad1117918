package handloom.calibration;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.geometry.Ray;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Camera poses from a hand waved about, given the lenses. Each camera's own 3D hands give first poses by PnP; bundle
 * adjustment then treats every keypoint as a free point, so that no assumed hand shape bends the rig.
 */
public final class HandCalibrator {
    /** From the wrist to the middle fingertip, along the bones. */
    public static final double AVERAGE_HAND_MM =
            length(new Hand(Side.RIGHT, HandShape.GENERIC, Skeleton.relaxedPose(Rigid.IDENTITY)).keypoints());

    private static final int FEWEST_SHARED = 20;
    private static final int MAX_MOMENTS = 400;
    private static final int MOMENTS_A_PAIR = 100;
    private static final int PNP_POINTS = 600;

    // A fingertip that stays within this of its mean place gives too narrow a base for the angles between cameras.
    private static final double LEAST_TRAVEL_MM = 10;

    private static final double MAX_ERROR = 0.03;

    // Networks agree from all sides on fingertips and last joints. They place knuckles and the wrist, which have no
    // clear mark, differently from each side, and that would turn the cameras.
    private static final List<Integer> SHARP = IntStream.range(0, Skeleton.DIGITS)
            .boxed()
            .flatMap(digit -> Stream.of(Keypoint.of(digit, 2), Keypoint.of(digit, 3)))
            .toList();

    private final List<Camera> lenses;
    private final List<Moment> moments;

    private HandCalibrator(List<Camera> lenses, List<Moment> moments) {
        this.lenses = lenses;
        this.moments = Samples.spread(
                moments.stream()
                        .filter(moment -> IntStream.range(0, lenses.size())
                                        .filter(moment::seenBy)
                                        .count()
                                > 1)
                        .toList(),
                Math.max(MAX_MOMENTS, 50 * lenses.size()));
    }

    /**
     * Poses in the first camera's frame; those of the given cameras are not used. Pictures hold no absolute size, so the
     * scale comes from the length of the hand.
     */
    static RigSolution recover(List<Camera> cameras, List<Moment> moments, double handMm) {
        HandCalibrator calibrator = new HandCalibrator(cameras, moments);
        Bundle bundle = calibrator.solve();
        double factor = handMm / length(calibrator.hands(bundle.cameras()));
        return solution(
                bundle,
                bundle.cameras().stream().map(camera -> camera.scaled(factor)).toList(),
                String.format(
                        Locale.ROOT,
                        "The scale comes from a hand length of %.0f mm, wrist to middle fingertip; distances are as exact as that.",
                        handMm));
    }

    /** New poses in the frame and units of the given ones, which hold for the cameras that have not moved. */
    static RigSolution refine(List<Camera> cameras, List<Moment> moments) {
        Bundle bundle = new HandCalibrator(cameras, moments).solve();
        return solution(
                bundle,
                aligned(bundle.cameras(), cameras),
                "The scale and the world frame are those of the earlier calibration.");
    }

    private static RigSolution solution(Bundle bundle, List<Camera> cameras, String notice) {
        return RigSolution.of(cameras, bundle.misses().toList(), bundle.noisePx())
                .checked(
                        MAX_ERROR,
                        "check the lenses, that the cameras are in step, and that only one person's hands show")
                .with(List.of(notice));
    }

    private Bundle solve() {
        List<Camera> cameras = CameraChain.place(
                lenses,
                new CameraChain.Pairs() {
                    @Override
                    public int sharedViews(int placed, int next) {
                        return (int) moments.stream()
                                .filter(moment ->
                                        across(moment, placed, next).findAny().isPresent())
                                .count();
                    }

                    @Override
                    public @Nullable Rigid nextFromPlaced(int placed, int next) {
                        return paired(placed, next);
                    }
                },
                FEWEST_SHARED,
                "a hand");
        return adjusted(cameras, moments);
    }

    /**
     * Two cameras solved by themselves. Where no third one sees the same points, nothing later ties their distance to the
     * rest of the rig, so every pair is scaled here to the same hand.
     */
    private @Nullable Rigid paired(int placed, int next) {
        List<Match> matches =
                moments.stream().flatMap(moment -> across(moment, placed, next)).toList();
        Rigid rough = Pnp.solve(lenses.get(next).intrinsics(), Samples.spread(matches, PNP_POINTS));
        if (rough == null) {
            return null;
        }
        List<Camera> two =
                List.of(lenses.get(placed).at(Rigid.IDENTITY), lenses.get(next).at(rough));
        HandCalibrator pair = new HandCalibrator(
                two,
                moments.stream()
                        .map(moment -> new Moment(
                                moment.frame(),
                                List.of(
                                        moment.sightings().get(placed),
                                        moment.sightings().get(next))))
                        .toList());
        pair.checkTravel();
        List<Camera> solved =
                adjusted(two, Samples.spread(pair.moments, MOMENTS_A_PAIR)).cameras();
        double length = length(pair.hands(solved));
        return Double.isFinite(length) ? solved.get(1).cameraFromWorld().scaled(AVERAGE_HAND_MM / length) : null;
    }

    private static Bundle adjusted(List<Camera> cameras, List<Moment> moments) {
        List<Bundle.Body> points = moments.stream()
                .flatMap(moment -> Arrays.stream(Side.values())
                        .flatMap(side -> triangulated(cameras, moment, side, SHARP).stream()))
                .toList();
        return BundleAdjuster.adjust(new Bundle(cameras, points), null);
    }

    /** The points as one camera places them, with the pixels at which another saw them. */
    private static Stream<Match> across(Moment moment, int placed, int next) {
        Map<Integer, Match> seen = moment.sightings().get(next).points();
        return moment.sightings().get(placed).points().entrySet().stream()
                .flatMap(own -> Stream.ofNullable(seen.get(own.getKey()))
                        .map(other -> new Match(own.getValue().point(), other.pixel())));
    }

    /** Those of a hand's keypoints that two cameras or more saw. */
    private static List<Bundle.Body> triangulated(
            List<Camera> cameras, Moment moment, Side side, List<Integer> keypoints) {
        List<Bundle.Body> points = new ArrayList<>();
        for (int keypoint : keypoints) {
            Map<Integer, List<Match>> seen = new TreeMap<>();
            List<Ray> rays = new ArrayList<>();
            for (int camera = 0; camera < cameras.size(); camera++) {
                Match match = moment.sightings().get(camera).points().get(HandSpotter.id(side, keypoint));
                Ray ray = match == null ? null : cameras.get(camera).ray(match.pixel());
                if (match != null && ray != null) {
                    seen.put(camera, List.of(new Match(Vec3.ZERO, match.pixel(), match.velocity())));
                    rays.add(ray);
                }
            }
            Vec3 point = rays.size() < 2 ? null : Ray.intersect(rays);
            if (point != null) {
                points.add(new Bundle.Body(moment.frame(), new Rigid(Rotation.IDENTITY, point), seen));
            }
        }
        return points;
    }

    /** Across the first camera's line of sight, since one camera is unsure of distances. */
    private void checkTravel() {
        double travel = Arrays.stream(Side.values())
                .mapToDouble(side -> {
                    int id = HandSpotter.id(side, Keypoint.MIDDLE_TIP.ordinal());
                    Vec3[] tips = moments.stream()
                            .map(moment -> moment.sightings().get(0).points().get(id))
                            .filter(Objects::nonNull)
                            .map(Match::point)
                            .toArray(Vec3[]::new);
                    Vec3 centre = Vec3.mean(tips);
                    return tips.length < FEWEST_SHARED / 2
                            ? 0
                            : centre.norm() * Samples.median(Arrays.stream(tips).mapToDouble(centre::angle));
                })
                .max()
                .orElseThrow();
        if (travel < LEAST_TRAVEL_MM) {
            throw new BadInputException("the views of the hand that "
                    + lenses.get(0).name() + " and " + lenses.get(1).name()
                    + " share are too similar: wave it through all the space that both see");
        }
    }

    /** The hands of which every keypoint can be placed. */
    private List<Vec3[]> hands(List<Camera> cameras) {
        List<Integer> all = IntStream.range(0, Keypoint.ESTIMATED).boxed().toList();
        return moments.stream()
                .flatMap(moment -> Arrays.stream(Side.values()).map(side -> triangulated(cameras, moment, side, all)))
                .filter(hand -> hand.size() == all.size())
                .map(hand -> hand.stream()
                        .map(point -> point.worldFromBody().translation())
                        .toArray(Vec3[]::new))
                .toList();
    }

    private static double length(List<Vec3[]> hands) {
        return Samples.median(hands.stream().mapToDouble(HandCalibrator::length));
    }

    private static double length(Vec3[] keypoints) {
        return IntStream.rangeClosed(Keypoint.MIDDLE_MCP.ordinal(), Keypoint.MIDDLE_TIP.ordinal())
                .mapToDouble(k -> keypoints[k].distance(keypoints[Keypoint.parent(k)]))
                .sum();
    }

    /** Scales by the typical ratio of distances, and holds still the camera about which the rest have moved least. */
    private static List<Camera> aligned(List<Camera> solved, List<Camera> earlier) {
        int count = solved.size();
        double factor = Samples.median(IntStream.range(0, count)
                .boxed()
                .flatMapToDouble(a -> IntStream.range(0, a)
                        .mapToDouble(b -> earlier.get(a)
                                        .position()
                                        .distance(earlier.get(b).position())
                                / solved.get(a)
                                        .position()
                                        .distance(solved.get(b).position()))));
        List<Camera> scaled =
                solved.stream().map(camera -> camera.scaled(factor)).toList();
        return Samples.best(
                        IntStream.range(0, count).mapToObj(held -> {
                            Rigid solvedFromEarlier = scaled.get(held)
                                    .cameraFromWorld()
                                    .inverse()
                                    .times(earlier.get(held).cameraFromWorld());
                            return scaled.stream()
                                    .map(camera ->
                                            camera.at(camera.cameraFromWorld().times(solvedFromEarlier)))
                                    .toList();
                        }),
                        cameras -> IntStream.range(0, count)
                                .mapToDouble(i -> cameras.get(i)
                                        .position()
                                        .distance(earlier.get(i).position()))
                                .sum())
                .orElseThrow();
    }
}

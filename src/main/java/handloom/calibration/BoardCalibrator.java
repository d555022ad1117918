package handloom.calibration;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lenses and poses from a board: each camera alone, then a chain through shared views, then all at once. */
final class BoardCalibrator {
    private static final int FEWEST_SHARED = 3;
    private static final int TRIAL_VIEWS = 20;

    // Limits past which a file would mislead: a focal length's standard deviation, and the error as an angle.
    private static final double MAX_FOCAL_UNCERTAINTY = 0.02;
    private static final double MAX_ERROR = 0.004;

    // A frame that errs this many times more than most do, and than its views do alone, is not of one moment.
    private static final double TORN = 2;

    // Cameras lag if allowing for it leaves less than this share of the error.
    private static final double LAGGING = 0.85;

    private static final double GOOD_COVERAGE = 0.5;

    private final Board board;
    private final List<Camera> lenses = new ArrayList<>();

    // By camera and frame: the board as that camera alone places it.
    private final List<Map<Integer, Bundle.Body>> alone = new ArrayList<>();

    private BoardCalibrator(Board board, List<Bundle> singles) {
        this.board = board;
        for (Bundle single : singles) {
            lenses.add(single.cameras().getFirst());
            alone.add(single.bodies().stream()
                    .collect(Collectors.toMap(Bundle.Body::frame, body -> body, (first, _) -> first, TreeMap::new)));
        }
    }

    /**
     * The world frame is the first camera's. Of the given cameras, only names and picture sizes are used.
     *
     * @param fitDelays false to take the pictures' timestamps as true
     */
    static RigSolution solve(
            List<Camera> cameras, List<Moment> moments, Board board, LensModel model, boolean fitDelays) {
        if (moments.isEmpty()) {
            throw new BadInputException("no picture shows the board " + board.text()
                    + ": check its kind, and that its size counts inner corners, not squares");
        }
        List<Bundle> singles = IntStream.range(0, cameras.size())
                .mapToObj(index -> LensCalibrator.solve(cameras.get(index), index, moments, model))
                .toList();
        singles.forEach(single -> RigSolution.of(single)
                .checked(MAX_ERROR, "check the kind of lens, and that the board is flat and sharp"));
        double noisePx = Samples.rms(singles.stream().mapToDouble(Bundle::noisePx));
        BoardCalibrator calibrator = new BoardCalibrator(board, singles);
        Bundle moving = calibrator.joined(moments);
        Bundle joined = BundleAdjuster.adjust(
                fitDelays ? moving : moving.mapped(match -> new Match(match.point(), match.pixel())), model);
        List<Integer> torn = calibrator.tornFrames(joined);
        Bundle weighed = BundleAdjuster.descend(calibrator.weighed(parted(joined, torn), noisePx), model, noisePx);
        BoardShape shape = new BoardShape(board, weighed, noisePx);
        weighed = BundleAdjuster.descend(shape.appliedTo(weighed), model, noisePx);
        double[] uncertainties = new BundleEquations(weighed, model, noisePx).focalUncertainties();
        RigSolution solution = RigSolution.of(BundleAdjuster.adjust(
                        parted(
                                new Bundle(
                                        weighed.cameras(),
                                        shape.appliedTo(joined).bodies()),
                                torn),
                        null))
                .checked(MAX_ERROR, "check that the cameras are in step and did not move");
        for (int index = 0; index < cameras.size(); index++) {
            if (uncertainties[index] > MAX_FOCAL_UNCERTAINTY) {
                throw LensCalibrator.tooSimilar(cameras.get(index));
            }
        }
        boolean lagging = !fitDelays
                && cameras.size() > 1
                && BundleAdjuster.adjust(moving, model).noisePx() < LAGGING * joined.noisePx();
        return solution.with(notices(solution, weighed, torn, lagging));
    }

    private static List<String> notices(RigSolution solution, Bundle weighed, List<Integer> torn, boolean lagging) {
        List<String> notices = new ArrayList<>();
        if (solution.fits().size() > 1) {
            RigSolution alone = RigSolution.of(new Bundle(
                    weighed.cameras(),
                    weighed.bodies().stream()
                            .filter(body -> body.seen().size() == 1)
                            .toList()));
            notices.add("Each lens by itself fits to "
                    + alone.fits().stream()
                            .map(fit -> String.format(
                                    Locale.ROOT,
                                    "%.2f px (%s)",
                                    fit.rmsPx(),
                                    fit.camera().name()))
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        if (lagging) {
            notices.add(
                    "Some cameras lag behind their timestamps. Hold the board still in each place, or have the delays fitted.");
        }
        if (!torn.isEmpty()) {
            notices.add("The board moved between the cameras' exposures in "
                    + (torn.size() == 1 ? "frame " + torn.getFirst() : torn.size() + " frames")
                    + "; those views count for the lenses only.");
        }
        String sparse = solution.fits().stream()
                .filter(fit -> fit.coverage().share() < GOOD_COVERAGE)
                .map(fit -> fit.camera().name())
                .collect(Collectors.joining(", "));
        if (!sparse.isEmpty()) {
            notices.add("The board covered under half of the picture of " + sparse
                    + "; elsewhere the lens is extrapolated.");
        }
        return notices;
    }

    private Bundle joined(List<Moment> moments) {
        List<Camera> cameras = CameraChain.place(
                lenses,
                new CameraChain.Pairs() {
                    @Override
                    public int sharedViews(int placed, int next) {
                        return shared(placed, next).size();
                    }

                    @Override
                    public @Nullable Rigid nextFromPlaced(int placed, int next) {
                        return consensus(placed, next);
                    }
                },
                FEWEST_SHARED,
                "the board");
        return new Bundle(
                cameras,
                moments.stream()
                        .flatMap(moment -> body(cameras, moment.frame()).stream())
                        .toList());
    }

    /** The frames in which every camera sees a sound board, but not in the same place. */
    private List<Integer> tornFrames(Bundle bundle) {
        List<Bundle.Body> shared =
                bundle.bodies().stream().filter(body -> body.seen().size() > 1).toList();
        double usualPx = Samples.median(shared.stream().mapToDouble(body -> rmsPx(bundle.cameras(), body)));
        return shared.stream()
                .filter(body -> rmsPx(bundle.cameras(), body)
                        > TORN
                                * Math.max(
                                        usualPx,
                                        Samples.rms(body.seen().keySet().stream()
                                                .mapToDouble(camera -> rmsPx(
                                                        List.of(lenses.get(camera)), seen(camera, body.frame()))))))
                .map(Bundle.Body::frame)
                .toList();
    }

    private static double rmsPx(List<Camera> cameras, Bundle.Body body) {
        return Samples.rms(new Bundle(cameras, List.of()).misses(body).mapToDouble(Bundle.Miss::errorPx));
    }

    /**
     * Cameras rarely expose at quite the same moment, and a board in the hand is never still. Each view is then sharp in
     * itself but shifted as a whole, and plain adjustment would bend the lenses to hide the shifts. So every view counts
     * once by itself, and once together with the others, as loosely as points with a common error deserve.
     */
    private Bundle weighed(Bundle bundle, double noisePx) {
        double commonVariance = Math.max(0, Math.pow(bundle.noisePx() / noisePx, 2) - 1);
        List<Bundle.Body> bodies = new ArrayList<>();
        for (Bundle.Body body : bundle.bodies()) {
            body.seen()
                    .forEach((camera, matches) ->
                            bodies.add(new Bundle.Body(body.frame(), body.worldFromBody(), Map.of(camera, matches))));
            if (body.seen().size() > 1) {
                bodies.add(new Bundle.Body(
                        body.frame(),
                        body.worldFromBody(),
                        body.seen(),
                        Math.sqrt(1 + board.corners() * commonVariance)));
            }
        }
        return new Bundle(bundle.cameras(), bodies);
    }

    /** With a board of its own for each camera in some frames. */
    private static Bundle parted(Bundle bundle, List<Integer> frames) {
        return new Bundle(
                bundle.cameras(),
                bundle.bodies().stream()
                        .flatMap(body -> frames.contains(body.frame())
                                ? body.seen().entrySet().stream()
                                        .map(seen -> new Bundle.Body(
                                                body.frame(),
                                                body.worldFromBody(),
                                                Map.of(seen.getKey(), seen.getValue())))
                                : Stream.of(body))
                        .toList());
    }

    private List<Integer> shared(int one, int other) {
        return alone.get(one).keySet().stream()
                .filter(alone.get(other)::containsKey)
                .toList();
    }

    /** Each shared view proposes a pose, one for each way round the board may have been read; the others vote. */
    private @Nullable Rigid consensus(int placed, int next) {
        List<Integer> frames = Samples.spread(shared(placed, next), TRIAL_VIEWS);
        return Samples.best(
                        frames.stream()
                                .flatMap(frame -> board.symmetries().stream()
                                        .map(turn -> cameraFromBoard(next, frame)
                                                .times(turn)
                                                .times(cameraFromBoard(placed, frame)
                                                        .inverse()))),
                        pose -> Samples.median(frames.stream()
                                .mapToDouble(
                                        frame -> errorPx(next, frame, pose.times(cameraFromBoard(placed, frame))))))
                .orElse(null);
    }

    /** The board where the cameras agree best, with each one's corners numbered the same way round. */
    private Optional<Bundle.Body> body(List<Camera> cameras, int frame) {
        List<Integer> seeing = IntStream.range(0, cameras.size())
                .filter(camera -> alone.get(camera).containsKey(frame))
                .boxed()
                .toList();
        return Samples.best(
                        seeing.stream()
                                .map(camera -> cameras.get(camera)
                                        .cameraFromWorld()
                                        .inverse()
                                        .times(cameraFromBoard(camera, frame))),
                        pose -> seeing.stream()
                                .mapToDouble(camera -> Math.log1p(errorPx(
                                        camera,
                                        frame,
                                        cameras.get(camera).cameraFromWorld().times(pose))))
                                .sum())
                .map(pose -> new Bundle.Body(
                        frame,
                        pose,
                        seeing.stream()
                                .collect(Collectors.toMap(
                                        camera -> camera,
                                        camera -> bestReading(
                                                camera,
                                                frame,
                                                cameras.get(camera)
                                                        .cameraFromWorld()
                                                        .times(pose))))));
    }

    private double errorPx(int camera, int frame, Rigid cameraFromBoard) {
        return Match.medianErrorPx(
                bestReading(camera, frame, cameraFromBoard), lenses.get(camera).intrinsics(), cameraFromBoard);
    }

    private List<Match> bestReading(int camera, int frame, Rigid cameraFromBoard) {
        List<Match> matches = seen(camera, frame).seen().getOrDefault(0, List.of());
        Rigid turn = Samples.best(
                        board.symmetries().stream(),
                        one -> cameraFromBoard
                                .times(one)
                                .rotation()
                                .times(cameraFromBoard(camera, frame).rotation().inverse())
                                .vector()
                                .norm())
                .orElseThrow();
        return matches.stream()
                .map(match -> new Match(turn.apply(match.point()), match.pixel(), match.velocity()))
                .toList();
    }

    private Rigid cameraFromBoard(int camera, int frame) {
        return seen(camera, frame).worldFromBody();
    }

    private Bundle.Body seen(int camera, int frame) {
        return Objects.requireNonNull(alone.get(camera).get(frame));
    }
}

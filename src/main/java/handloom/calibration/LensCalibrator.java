package handloom.calibration;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One camera's lens from views of a board, with no first guess. */
final class LensCalibrator {
    static final int FEWEST_VIEWS = 6;

    // Focal lengths to try, as shares of the picture's diagonal: from a circular fisheye to a long lens.
    private static final double SHORTEST = 0.1;
    private static final double FOCAL_STEP = 1.3;
    private static final int FOCAL_TRIES = 16;
    private static final int TRIAL_VIEWS = 12;

    // Views of parallel boards fit any focal length.
    private static final double LEAST_TILT = Math.toRadians(15);

    // Nearer to the axis than this, a pinhole with distortion can stand for any lens.
    private static final double WIDE = Math.toRadians(45);

    private LensCalibrator() {}

    /** A bundle of this camera alone, with a body for each frame in which it sees the board. */
    static Bundle solve(Camera camera, int index, List<Moment> moments, LensModel model) {
        List<Moment> seen =
                moments.stream().filter(moment -> moment.seenBy(index)).toList();
        if (seen.size() < FEWEST_VIEWS) {
            throw new BadInputException(
                    "too few views: " + camera.name() + " sees the board in " + seen.size() + " different "
                            + (seen.size() == 1 ? "place" : "places") + ", and needs " + FEWEST_VIEWS + " or more");
        }
        double diagonal =
                Math.hypot(camera.intrinsics().width(), camera.intrinsics().height());
        Intrinsics plain = Samples.best(
                        IntStream.range(0, FOCAL_TRIES)
                                .mapToObj(i -> model.plain(
                                        camera.intrinsics(), SHORTEST * diagonal * Math.pow(FOCAL_STEP, i))),
                        intrinsics -> misfit(intrinsics, Samples.spread(seen, TRIAL_VIEWS), index))
                .orElseThrow();
        // A board's pose has a second, mirrored minimum, into which a wrong lens may lead; so all are found afresh
        // once.
        Bundle bundle = fitted(
                camera.name(),
                fitted(camera.name(), plain, seen, index, model)
                        .cameras()
                        .getFirst()
                        .intrinsics(),
                seen,
                index,
                model);
        if (tilt(bundle) < LEAST_TILT) {
            throw tooSimilar(camera);
        }
        if (model != LensModel.FISHEYE
                && widest(bundle) > WIDE
                && 2
                                * rmsPx(fitted(
                                        camera.name(),
                                        LensModel.FISHEYE.plain(
                                                plain,
                                                bundle.cameras()
                                                        .getFirst()
                                                        .intrinsics()
                                                        .fx()),
                                        seen,
                                        index,
                                        LensModel.FISHEYE))
                        < rmsPx(bundle)) {
            throw new BadInputException(
                    "wrong kind of lens: " + camera.name() + " fits a fisheye far better than a pinhole");
        }
        return bundle;
    }

    static BadInputException tooSimilar(Camera camera) {
        return new BadInputException("the views of " + camera.name()
                + " are too similar to tell its focal length: hold the board closer, and tilt it in every direction");
    }

    private static Bundle fitted(String name, Intrinsics start, List<Moment> seen, int index, LensModel model) {
        List<Bundle.Body> bodies = new ArrayList<>();
        for (Moment moment : seen) {
            List<Match> matches = moment.sightings().get(index).matches();
            Rigid pose = Pnp.rough(Pnp.bearings(start, matches));
            if (pose != null) {
                bodies.add(new Bundle.Body(moment.frame(), pose, Map.of(0, matches)));
            }
        }
        return BundleAdjuster.adjust(new Bundle(List.of(new Camera(name, start, Rigid.IDENTITY)), bodies), model);
    }

    private static double misfit(Intrinsics intrinsics, List<Moment> moments, int index) {
        return moments.stream()
                .mapToDouble(moment -> {
                    List<Match> matches = moment.sightings().get(index).matches();
                    Rigid pose = Pnp.rough(Pnp.bearings(intrinsics, matches));
                    return Math.log1p(
                            pose == null ? intrinsics.width() : Match.medianErrorPx(matches, intrinsics, pose));
                })
                .sum();
    }

    private static double rmsPx(Bundle bundle) {
        return Samples.rms(bundle.misses().mapToDouble(Bundle.Miss::errorPx));
    }

    /** The largest angle from the axis at which a corner was seen. */
    private static double widest(Bundle bundle) {
        return bundle.bodies().stream()
                .flatMapToDouble(body -> body.seen().values().stream()
                        .flatMap(List::stream)
                        .mapToDouble(match ->
                                body.worldFromBody().apply(match.point()).angle(Vec3.Z)))
                .max()
                .orElse(0);
    }

    /** The widest angle between two of the boards. */
    private static double tilt(Bundle bundle) {
        List<Vec3> normals = bundle.bodies().stream()
                .map(body -> body.worldFromBody().rotation().apply(Vec3.Z))
                .toList();
        return normals.stream()
                .flatMapToDouble(one -> normals.stream().mapToDouble(one::angle))
                .max()
                .orElse(0);
    }
}

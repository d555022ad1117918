package handloom.calibration;

import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.CvException;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.MatOfDouble;
import org.opencv.core.MatOfPoint2f;
import org.opencv.core.MatOfPoint3f;
import org.opencv.core.Point;
import org.opencv.core.Point3;

/** A camera's pose from points and their pixels (Perspective-n-Point), through any lens and with no first guess. */
final class Pnp {
    static final int FEWEST = 6;

    // The cosine of the widest angle that the virtual pinhole takes in.
    private static final double WIDEST = 0.2;

    private static final int TRIMS = 3;
    private static final double KEPT_SHARE = 0.7;

    private Pnp() {}

    /** A point, and the unit direction in which the camera saw it. */
    record Bearing(Vec3 point, Vec3 direction) {
        double error(Rigid cameraFromPoint) {
            return cameraFromPoint.apply(point).unit().distance(direction);
        }
    }

    /** Refined by Levenberg-Marquardt on the pixels; outliers do no harm. Null where the points cannot tell. */
    static @Nullable Rigid solve(Intrinsics intrinsics, List<Match> matches) {
        Rigid rough = trimmed(bearings(intrinsics, matches));
        if (rough == null) {
            return null;
        }
        Bundle bundle = new Bundle(
                List.of(new Camera("", intrinsics, Rigid.IDENTITY)),
                List.of(new Bundle.Body(0, rough, Map.of(0, matches))));
        return BundleAdjuster.adjust(bundle, null).bodies().getFirst().worldFromBody();
    }

    static List<Bearing> bearings(Intrinsics intrinsics, List<Match> matches) {
        return matches.stream()
                .flatMap(match -> Stream.ofNullable(intrinsics.unproject(match.pixel()))
                        .map(direction -> new Bearing(match.point(), direction)))
                .toList();
    }

    /** Solves again and again on the points that fit best. */
    static @Nullable Rigid trimmed(List<Bearing> bearings) {
        Rigid pose = rough(bearings);
        int kept = (int) (KEPT_SHARE * bearings.size());
        for (int trim = 0; trim < TRIMS && pose != null && kept >= 2 * FEWEST; trim++) {
            Rigid last = pose;
            Rigid better = rough(bearings.stream()
                    .sorted(Comparator.comparingDouble(bearing -> bearing.error(last)))
                    .limit(kept)
                    .toList());
            pose = better == null ? last : better;
        }
        return pose;
    }

    /** OpenCV's SQPnP, which takes flat and solid sets alike, in a virtual pinhole camera aimed at the points. */
    static @Nullable Rigid rough(List<Bearing> all) {
        Vec3 ahead = all.stream()
                .map(Bearing::direction)
                .reduce(Vec3.ZERO, Vec3::plus)
                .unit();
        List<Bearing> bearings = all.stream()
                .filter(bearing -> bearing.direction().dot(ahead) > WIDEST)
                .toList();
        if (bearings.size() < FEWEST) {
            return null;
        }
        Rotation cameraFromVirtual = Rotation.looking(ahead, Vec3.Y);
        Vec3 centre = Vec3.mean(bearings.stream().map(Bearing::point).toArray(Vec3[]::new));
        // SQPnP's thresholds are absolute, so the points go in centred and of unit size.
        double size = Samples.rms(
                bearings.stream().mapToDouble(bearing -> bearing.point().distance(centre)));
        if (size == 0) {
            return null;
        }
        try (OpenCv cv = new OpenCv()) {
            Mat turn = cv.empty();
            Mat shift = cv.empty();
            boolean solved = Calib3d.solvePnP(
                    cv.own(new MatOfPoint3f(bearings.stream()
                            .map(bearing -> bearing.point().minus(centre).times(1 / size))
                            .map(p -> new Point3(p.x(), p.y(), p.z()))
                            .toArray(Point3[]::new))),
                    cv.own(new MatOfPoint2f(bearings.stream()
                            .map(bearing -> cameraFromVirtual.inverse().apply(bearing.direction()))
                            .map(d -> new Point(d.x() / d.z(), d.y() / d.z()))
                            .toArray(Point[]::new))),
                    cv.own(Mat.eye(3, 3, CvType.CV_64F)),
                    cv.own(new MatOfDouble()),
                    turn,
                    shift,
                    false,
                    Calib3d.SOLVEPNP_SQPNP);
            return solved
                    ? new Rigid(cameraFromVirtual, Vec3.ZERO)
                            .times(new Rigid(
                                    Rotation.ofVector(vector(turn)),
                                    vector(shift).times(size)))
                            .times(new Rigid(Rotation.IDENTITY, centre.times(-1)))
                    : null;
        } catch (CvException degenerate) {
            return null;
        }
    }

    private static Vec3 vector(Mat column) {
        return new Vec3(column.get(0, 0)[0], column.get(1, 0)[0], column.get(2, 0)[0]);
    }
}

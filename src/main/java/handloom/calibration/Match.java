package handloom.calibration;

import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.Collection;

/**
 * A point in space and the pixel at which a camera saw it.
 *
 * @param velocity of the pixel, per second; zero where it is not known
 */
public record Match(Vec3 point, Vec2 pixel, Vec2 velocity) {
    /** Stands for the error of a point that the lens cannot see. */
    private static final double UNSEEN_PX = 1e4;

    public Match(Vec3 point, Vec2 pixel) {
        this(point, pixel, new Vec2(0, 0));
    }

    /** As it would have been seen a moment later. */
    Match later(double seconds) {
        return new Match(point, pixel.plus(velocity.times(seconds)), velocity);
    }

    double errorPx(Intrinsics intrinsics, Rigid cameraFromPoint) {
        Vec2 projected = intrinsics.project(cameraFromPoint.apply(point));
        return projected == null ? UNSEEN_PX : projected.distance(pixel);
    }

    static double medianErrorPx(Collection<Match> matches, Intrinsics intrinsics, Rigid cameraFromPoint) {
        return Samples.median(matches.stream().mapToDouble(match -> match.errorPx(intrinsics, cameraFromPoint)));
    }
}

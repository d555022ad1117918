package handloom.calibration;

import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Vec2;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Cameras, and rigid bodies whose points they saw. A body is a board in one frame, another sensor's whole space, or a
 * single free point.
 */
record Bundle(List<Camera> cameras, List<Body> bodies) {
    // The median of the distance from the centre of a round Gaussian, in its standard deviations.
    private static final double MEDIAN_SIGMAS = 1.177;
    private static final double LEAST_NOISE_PX = 0.02;

    /**
     * A body, and by camera the matches whose points are in its frame.
     *
     * @param looseness how many times the usual error its points are expected to have
     */
    record Body(int frame, Rigid worldFromBody, Map<Integer, List<Match>> seen, double looseness) {
        Body(int frame, Rigid worldFromBody, Map<Integer, List<Match>> seen) {
            this(frame, worldFromBody, seen, 1);
        }
    }

    /** What one camera saw of one point, and by how much the solution misses it. */
    record Miss(int frame, int camera, Vec2 pixel, double errorPx) {}

    Bundle mapped(UnaryOperator<Match> change) {
        return new Bundle(
                cameras,
                bodies.stream()
                        .map(body -> {
                            Map<Integer, List<Match>> seen = new TreeMap<>(body.seen());
                            seen.replaceAll(
                                    (_, matches) -> matches.stream().map(change).toList());
                            return new Body(body.frame(), body.worldFromBody(), seen, body.looseness());
                        })
                        .toList());
    }

    Stream<Miss> misses() {
        return bodies.stream().flatMap(this::misses);
    }

    Stream<Miss> misses(Body body) {
        return body.seen().entrySet().stream().flatMap(seen -> {
            Camera camera = cameras.get(seen.getKey());
            Rigid cameraFromBody = camera.cameraFromWorld().times(body.worldFromBody());
            return seen.getValue().stream()
                    .map(match -> new Miss(
                            body.frame(),
                            seen.getKey(),
                            match.pixel(),
                            match.errorPx(camera.intrinsics(), cameraFromBody)));
        });
    }

    /** The standard deviation of the errors along each axis, unmoved by outliers. */
    double noisePx() {
        return Math.max(LEAST_NOISE_PX, Samples.median(misses().mapToDouble(Miss::errorPx)) / MEDIAN_SIGMAS);
    }
}

package handloom.evaluation;

import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.List;

/**
 * How many cameras see each direction at a distance from their middle (MEgATrack, figure 3). On the map, ahead is the
 * origin, x is right, y is down, and a place's length is its angle from ahead.
 */
public final class Coverage {
    private static final int DIRECTIONS = 20_000;
    private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

    private final List<Camera> cameras;
    private final Rigid worldFromRig;
    private final double distanceMm;
    private final double[] shares;
    private final double widestAngle;

    /** Takes some tens of milliseconds. The heading's z is ahead and its y is down. */
    public Coverage(List<Camera> cameras, Rotation heading, double distanceMm) {
        this.cameras = cameras;
        this.distanceMm = distanceMm;
        worldFromRig = new Rigid(
                heading, Vec3.mean(cameras.stream().map(Camera::position).toArray(Vec3[]::new)));
        shares = new double[cameras.size() + 1];
        double widest = 0;
        // A Fibonacci spiral gives each direction an equal part of the sphere.
        for (int i = 0; i < DIRECTIONS; i++) {
            double angle = Math.acos(1 - (2.0 * i + 1) / DIRECTIONS);
            int count = camerasAt(new Vec2(Math.cos(i * GOLDEN_ANGLE), Math.sin(i * GOLDEN_ANGLE)).times(angle));
            shares[count] += 1.0 / DIRECTIONS;
            widest = count > 0 ? angle : widest;
        }
        widestAngle = widest;
    }

    public int camerasAt(Vec2 place) {
        double angle = place.norm();
        Vec2 across = angle == 0 ? place : place.times(Math.sin(angle) / angle);
        Vec3 point = worldFromRig.apply(new Vec3(across.x(), across.y(), Math.cos(angle)).times(distanceMm));
        return (int) cameras.stream().filter(camera -> camera.sees(point)).count();
    }

    /** The direction of a point, on the map. */
    public Vec2 place(Vec3 pointInWorld) {
        Vec3 point = worldFromRig.inverse().apply(pointInWorld);
        double bearing = Math.atan2(point.y(), point.x());
        return new Vec2(Math.cos(bearing), Math.sin(bearing)).times(point.angle(Vec3.Z));
    }

    /** The share of all directions that exactly so many cameras see. */
    public double share(int count) {
        return shares[count];
    }

    /** No camera sees anything further from ahead than this. */
    public double widestAngle() {
        return widestAngle;
    }
}

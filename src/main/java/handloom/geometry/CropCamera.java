package handloom.geometry;

/**
 * A square virtual pinhole camera that shares a real camera's centre. Networks that look through it see no lens
 * distortion and no camera roll. Crop coordinates run from 0 at the left and top edges to 1 at the right and bottom.
 *
 * @param halfWidth the tangent of half the field of view
 */
public record CropCamera(Vec3 position, Rotation worldFromCrop, double halfWidth) {
    /** Aimed along {@code forward}, and turned so that {@code up} points to the top of the crop. */
    public static CropCamera aimed(Vec3 position, Vec3 forward, Vec3 up, double halfWidth) {
        return new CropCamera(position, Rotation.looking(forward, up.times(-1)), halfWidth);
    }

    public Vec3 forward() {
        return worldFromCrop.apply(Vec3.Z);
    }

    public Vec3 up() {
        return worldFromCrop.apply(Vec3.Y).times(-1);
    }

    /** Crop coordinates of a point; one beside or behind the camera lands far outside. */
    public Vec2 project(Vec3 pointInWorld) {
        double[] place = project(new Vec3[] {pointInWorld});
        return new Vec2(place[0], place[1]);
    }

    /** The same for several points: the x and y of each in turn. */
    public double[] project(Vec3[] pointsInWorld) {
        Vec3 right = worldFromCrop.apply(Vec3.X);
        Vec3 down = worldFromCrop.apply(Vec3.Y);
        Vec3 forward = forward();
        MutableVec3 sight = new MutableVec3();
        double[] places = new double[2 * pointsInWorld.length];
        for (int i = 0; i < pointsInWorld.length; i++) {
            sight.set(pointsInWorld[i]).add(position, -1);
            double factor = 0.5 / (halfWidth * Math.max(sight.dot(forward), 1e-3 * sight.norm()));
            places[2 * i] = 0.5 + sight.dot(right) * factor;
            places[2 * i + 1] = 0.5 + sight.dot(down) * factor;
        }
        return places;
    }

    public Ray ray(Vec2 inCrop) {
        return new Ray(position, direction(inCrop));
    }

    /** That of the {@link #ray}. */
    public Vec3 direction(Vec2 inCrop) {
        double x = (2 * inCrop.x() - 1) * halfWidth;
        double y = (2 * inCrop.y() - 1) * halfWidth;
        double z = 1 / Math.sqrt(x * x + y * y + 1);
        return worldFromCrop.apply(x * z, y * z, z, Vec3.ZERO);
    }

    public CropCamera rolled(double angle) {
        return new CropCamera(position, worldFromCrop.times(Rotation.about(Vec3.Z, angle)), halfWidth);
    }

    public CropCamera widened(double factor) {
        return new CropCamera(position, worldFromCrop, halfWidth * factor);
    }
}

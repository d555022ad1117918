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
        Vec3 point = worldFromCrop.inverse().apply(pointInWorld.minus(position));
        double factor = 0.5 / (halfWidth * Math.max(point.z(), 1e-3 * point.norm()));
        return new Vec2(0.5 + point.x() * factor, 0.5 + point.y() * factor);
    }

    public Ray ray(Vec2 inCrop) {
        Vec3 direction = new Vec3((2 * inCrop.x() - 1) * halfWidth, (2 * inCrop.y() - 1) * halfWidth, 1);
        return new Ray(position, worldFromCrop.apply(direction.unit()));
    }

    public CropCamera rolled(double angle) {
        return new CropCamera(position, worldFromCrop.times(Rotation.about(Vec3.Z, angle)), halfWidth);
    }

    public CropCamera widened(double factor) {
        return new CropCamera(position, worldFromCrop, halfWidth * factor);
    }
}

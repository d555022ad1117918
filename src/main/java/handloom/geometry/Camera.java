package handloom.geometry;

import org.jspecify.annotations.Nullable;

/** A calibrated camera at one moment. Its axes are OpenCV's: x right, y down, z ahead. */
public record Camera(String name, Intrinsics intrinsics, Rigid cameraFromWorld) {
    /** The centre of projection in the world. */
    public Vec3 position() {
        return cameraFromWorld.inverse().translation();
    }

    /** The pixel, which may lie outside the image, or null where the lens cannot see. */
    public @Nullable Vec2 project(Vec3 pointInWorld) {
        return intrinsics.project(cameraFromWorld.apply(pointInWorld));
    }

    /** Whether the point lands inside the image. */
    public boolean sees(Vec3 pointInWorld) {
        Vec2 pixel = project(pointInWorld);
        return pixel != null && intrinsics.bounds().contains(pixel);
    }

    public @Nullable Ray ray(Vec2 pixel) {
        Vec3 direction = intrinsics.unproject(pixel);
        return direction == null
                ? null
                : new Ray(position(), cameraFromWorld.rotation().inverse().apply(direction));
    }

    public Camera at(Rigid newCameraFromWorld) {
        return new Camera(name, intrinsics, newCameraFromWorld);
    }

    /** The same camera with world lengths multiplied, as for a change of units. */
    public Camera scaled(double factor) {
        return at(cameraFromWorld.scaled(factor));
    }
}

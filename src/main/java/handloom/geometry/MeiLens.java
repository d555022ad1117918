package handloom.geometry;

import org.jspecify.annotations.Nullable;

/** Kalibr's omni camera (Mei and Rives, 2007): a pinhole with distortion, set back by xi from the centre of the unit sphere. */
public record MeiLens(double xi, BrownLens pinhole) implements Lens {
    @Override
    public String name() {
        return "omni";
    }

    @Override
    public @Nullable Vec2 project(Vec3 pointInCamera) {
        Vec3 onSphere = pointInCamera.unit();
        return xi * onSphere.z() > -1 ? pinhole.project(onSphere.plus(Vec3.Z.times(xi))) : null;
    }

    @Override
    public @Nullable Vec3 unproject(Vec2 normalised) {
        Vec3 ray = pinhole.unproject(normalised);
        double reach = ray == null ? Double.NaN : xi * ray.z() + Math.sqrt(1 - xi * xi * (1 - ray.z() * ray.z()));
        return ray == null || Double.isNaN(reach) ? null : ray.times(reach).minus(Vec3.Z.times(xi));
    }
}

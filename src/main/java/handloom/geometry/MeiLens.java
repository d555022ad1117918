package handloom.geometry;

import org.jspecify.annotations.Nullable;

/** Kalibr's omni camera (Mei and Rives, 2007): a pinhole with distortion, set back by xi from the centre of the unit sphere. */
public record MeiLens(double xi, BrownLens pinhole) implements Lens {
    @Override
    public String name() {
        return "omni";
    }

    @Override
    public boolean flatten(MutableVec3 point) {
        point.scale(1 / point.norm());
        return xi * point.z > -1 && pinhole.flatten(point.add(Vec3.Z, xi));
    }

    @Override
    public @Nullable Vec3 unproject(Vec2 normalised) {
        Vec3 ray = pinhole.unproject(normalised);
        double reach = ray == null ? Double.NaN : xi * ray.z() + Math.sqrt(1 - xi * xi * (1 - ray.z() * ray.z()));
        return ray == null || Double.isNaN(reach) ? null : ray.times(reach).minus(Vec3.Z.times(xi));
    }
}

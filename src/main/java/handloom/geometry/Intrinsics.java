package handloom.geometry;

import org.jspecify.annotations.Nullable;

/** An image size, a camera matrix and a lens. Pixel (0, 0) is the centre of the top-left pixel. */
public record Intrinsics(int width, int height, double fx, double fy, double cx, double cy, Lens lens) {
    public @Nullable Vec2 project(Vec3 pointInCamera) {
        MutableVec3 point = new MutableVec3().set(pointInCamera);
        return flatten(point) ? new Vec2(point.x, point.y) : null;
    }

    /** Projects in place: the point's x and y become its pixel. False where the lens cannot see it. */
    public boolean flatten(MutableVec3 point) {
        boolean lands = lens.flatten(point);
        point.set(fx * point.x + cx, fy * point.y + cy, 1);
        return lands;
    }

    public @Nullable Vec3 unproject(Vec2 pixel) {
        return lens.unproject(new Vec2((pixel.x() - cx) / fx, (pixel.y() - cy) / fy));
    }

    /** From the centre of the first pixel to the centre of the last. */
    public Box bounds() {
        return new Box(0, 0, width - 1, height - 1);
    }

    /** The same camera with its image resampled to another size. */
    public Intrinsics resized(int newWidth, int newHeight) {
        double sx = (double) newWidth / width;
        double sy = (double) newHeight / height;
        return new Intrinsics(
                newWidth, newHeight, fx * sx, fy * sy, (cx + 0.5) * sx - 0.5, (cy + 0.5) * sy - 0.5, lens);
    }
}

package handloom.render;

import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A grid of pixels and how the world lands on it.
 *
 * @param projection from a point in the world to its pixel, or to null where the lens cannot see
 */
public record Viewport(int width, int height, Vec3 eye, Function<Vec3, @Nullable Vec2> projection) {
    public static Viewport of(Camera camera) {
        return new Viewport(
                camera.intrinsics().width(), camera.intrinsics().height(), camera.position(), camera::project);
    }
}

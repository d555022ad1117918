package handloom.geometry;

import org.jspecify.annotations.Nullable;

/** Maps directions in the camera's frame to the normalised image plane (before focal length and centre), and back. */
public interface Lens {
    /** The name that {@code info} prints. */
    String name();

    /** Where a point lands, or null outside the cone in which the model is one to one. */
    @Nullable
    Vec2 project(Vec3 pointInCamera);

    /** The unit direction that lands there, or null where none does. */
    @Nullable
    Vec3 unproject(Vec2 normalised);
}

package handloom.geometry;

import org.jspecify.annotations.Nullable;

/** Maps directions in the camera's frame to the normalised image plane (before focal length and centre), and back. */
public interface Lens {
    /** The name that {@code info} prints. */
    String name();

    /** Makes a point's x and y where it lands. False outside the cone in which the model is one to one. */
    boolean flatten(MutableVec3 point);

    /** The unit direction that lands there, or null where none does. */
    @Nullable
    Vec3 unproject(Vec2 normalised);
}

package handloom.geometry;

import org.jspecify.annotations.Nullable;

/** Maps directions in the camera's frame to the normalised image plane (before focal length and centre), and back. */
public interface Lens {
    /** The name that {@code info} prints. */
    String name();

    /** Where a point lands, or null outside the cone in which the model is one to one. */
    default @Nullable Vec2 project(Vec3 pointInCamera) {
        MutableVec3 point = new MutableVec3().set(pointInCamera);
        return flatten(point) ? new Vec2(point.x, point.y) : null;
    }

    /** The same in place: the point's x and y become where it lands. False where it lands nowhere. */
    boolean flatten(MutableVec3 point);

    /** The unit direction that lands there, or null where none does. */
    @Nullable
    Vec3 unproject(Vec2 normalised);
}

package handloom.geometry;

import java.util.List;

/**
 * The cameras of a recording, fixed or moving.
 *
 * @param cameras for a moving rig, as they stand in its first frame with a pose
 * @param motion empty for a fixed rig; else, the cameras of each frame, or none where the rig's pose is
 *     unknown. Among unrelated stills, their image sizes differ too.
 */
public record Rig(List<Camera> cameras, List<List<Camera>> motion) {
    public static final int MAX_CAMERAS = 16;

    public Rig {
        if (cameras.isEmpty() || cameras.size() > MAX_CAMERAS) {
            throw new IllegalArgumentException("a rig has 1 to " + MAX_CAMERAS + " cameras, not " + cameras.size());
        }
        cameras = List.copyOf(cameras);
        motion = List.copyOf(motion);
    }

    public static Rig fixed(List<Camera> cameras) {
        return new Rig(cameras, List.of());
    }

    public int size() {
        return cameras.size();
    }

    /** The position of the camera of that name, or -1. */
    public int indexOf(String name) {
        return cameras.stream().map(Camera::name).toList().indexOf(name);
    }

    /** The cameras in a frame; none where the rig's pose is unknown. */
    public List<Camera> at(int frame) {
        if (motion.isEmpty()) {
            return cameras;
        }
        return frame < motion.size() ? motion.get(frame) : List.of();
    }

    /** The same rig with lengths multiplied, as for a change of units. */
    public Rig scaled(double factor) {
        return new Rig(
                cameras.stream().map(camera -> camera.scaled(factor)).toList(),
                motion.stream()
                        .map(frame -> frame.stream()
                                .map(camera -> camera.scaled(factor))
                                .toList())
                        .toList());
    }
}

package handloom.recording;

import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.image.Image;
import handloom.image.View;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Synchronised frames from a rig. Safe for several threads; never writes to its files. */
public interface Recording extends AutoCloseable {
    /** The cameras, in the units of their calibration. */
    Rig rig();

    int frameCount();

    double framesPerSecond();

    /**
     * The picture of a camera, the same however it was reached, or null where that camera has none. Blocks while it is
     * decoded; reading on in either direction is fast.
     */
    @Nullable
    Image image(int frame, int camera);

    /** A frame's position among the pictures of that camera's own video or folder, or -1 where it has none. */
    default int picture(int frame, int camera) {
        return frame;
    }

    /** When a camera took its picture of a frame, on a clock that all cameras share. */
    default double seconds(int frame, int camera) {
        return frame / framesPerSecond();
    }

    /** The video or image folder that a camera is read from, if any. */
    default @Nullable Path footage(int camera) {
        return null;
    }

    /** The picture's own file, if it has one. */
    default @Nullable Path imageFile(int frame, int camera) {
        return null;
    }

    /** One-line remarks for the user, such as that the lens is assumed. */
    default List<String> notices() {
        return List.of();
    }

    /** False for unrelated stills, between which nothing is carried over. */
    default boolean continuous() {
        return true;
    }

    /** The cameras that have both a picture and a pose in a frame. */
    default List<View> views(int frame) {
        List<Camera> cameras = rig().at(frame);
        List<View> views = new ArrayList<>();
        for (int index = 0; index < cameras.size(); index++) {
            Image image = image(frame, index);
            if (image != null) {
                views.add(new View(index, cameras.get(index), image));
            }
        }
        return views;
    }

    @Override
    void close();
}

package handloom.formats.labels;

import handloom.geometry.Camera;
import java.util.List;
import java.util.Locale;

/**
 * One camera's picture in one frame, with its labels.
 *
 * @param index the camera's position in the rig
 * @param number the picture's position in that camera's own video or folder
 * @param prefix the camera's name, made safe for a file
 */
record Picture(int frame, int index, int number, Camera camera, String prefix, List<Mark> marks) {
    /** A file name without ending that no other picture has. */
    String stem() {
        return String.format(Locale.ROOT, "%s_%06d", prefix, frame);
    }

    int width() {
        return camera.intrinsics().width();
    }

    int height() {
        return camera.intrinsics().height();
    }
}

package handloom.formats.labels;

import handloom.geometry.Camera;
import java.util.List;

/**
 * One camera's picture in one frame, with its labels.
 *
 * @param index the camera's position in the rig
 * @param number the picture's position in that camera's own video or folder
 * @param stem a file name without ending that no other picture has
 */
record Picture(int frame, int index, int number, Camera camera, String stem, List<Mark> marks) {
    int width() {
        return camera.intrinsics().width();
    }

    int height() {
        return camera.intrinsics().height();
    }
}

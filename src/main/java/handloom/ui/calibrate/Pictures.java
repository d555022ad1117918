package handloom.ui.calibrate;

import handloom.calibration.Exposure;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.common.Picture;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** An exposure made ready for the screen, off the window's thread. */
record Pictures(int frame, Map<Integer, Picture> byCamera) {
    static final Pictures NONE = new Pictures(0, Map.of());

    static Pictures of(Exposure exposure) {
        return of(exposure, NONE);
    }

    /** The same in the pixels of pictures that are no longer shown. */
    static Pictures of(Exposure exposure, Pictures spare) {
        return new Pictures(
                exposure.frame(),
                exposure.pictures().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                still -> Picture.of(still.getValue().image(), false, spare.pixels(still.getKey())))));
    }

    private int[] pixels(int camera) {
        Picture picture = byCamera.get(camera);
        return picture == null ? new int[0] : picture.argb();
    }

    void showIn(CameraGridViewModel grid) {
        grid.views().forEach(view -> view.show(Optional.ofNullable(byCamera.get(view.index()))));
        grid.redraw();
    }
}

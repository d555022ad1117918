package handloom.ui.calibrate;

import handloom.calibration.Exposure;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.common.Picture;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** An exposure made ready for the screen, off the window's thread. */
record Pictures(int frame, Map<Integer, Picture> byCamera) {
    static Pictures of(Exposure exposure) {
        return new Pictures(
                exposure.frame(),
                exposure.pictures().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                still -> Picture.of(still.getValue().image(), false))));
    }

    void showIn(CameraGridViewModel grid) {
        grid.views().forEach(view -> view.show(Optional.ofNullable(byCamera.get(view.index()))));
        grid.redraw();
    }
}

package handloom.ui.calibrate;

import handloom.calibration.Exposure;
import handloom.ui.camera.CameraGridViewModel;
import handloom.ui.common.Picture;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** An exposure made ready for the screen, off the window's thread. */
record Pictures(int frame, Map<Integer, Picture> byCamera) {
    static Pictures of(Exposure exposure) {
        return of(exposure, Picture.Series.forEachCamera());
    }

    /** The same as the next picture of each camera's series. */
    static Pictures of(Exposure exposure, List<Picture.Series> series) {
        return new Pictures(
                exposure.frame(),
                exposure.pictures().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                still -> series.get(still.getKey())
                                        .next(still.getValue().image(), false))));
    }

    void showIn(CameraGridViewModel grid) {
        grid.views().forEach(view -> view.show(Optional.ofNullable(byCamera.get(view.index()))));
        grid.redraw();
    }
}

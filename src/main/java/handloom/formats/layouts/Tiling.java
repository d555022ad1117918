package handloom.formats.layouts;

import handloom.formats.rigs.Calibration;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.recording.FileRecording;
import handloom.recording.Tile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One video or image folder that shows all of a calibration's cameras, left to right and then top to bottom. */
final class Tiling {
    private Tiling() {}

    /**
     * A camera for each tile, if some grid fits.
     *
     * @param scaled whether to accept tiles of another size than was calibrated. A square grid never counts then, since
     *     it has the shape of a single view.
     */
    static Optional<List<Input>> of(FileRecording.Feed whole, Calibration calibration, boolean scaled) {
        List<Camera> cameras = calibration.rig().cameras();
        Intrinsics k = cameras.getFirst().intrinsics();
        for (int columns = cameras.size(); columns > 0; columns--) {
            int rows = (cameras.size() + columns - 1) / columns;
            int width = whole.width() / columns;
            int height = whole.height() / rows;
            boolean fits = k.width() == 0
                    ? CameraFit.isCentred(k, width, height)
                    : scaled
                            ? columns != rows && CameraFit.hasShape(k, width, height)
                            : width == k.width() && height == k.height();
            if (fits && cameras.size() > 1) {
                List<Input> inputs = new ArrayList<>();
                for (int i = 0; i < cameras.size(); i++) {
                    Tile tile = new Tile(i % columns * width, i / columns * height, width, height);
                    inputs.add(new Input(
                            cameras.get(i).name(), () -> new FileRecording.Feed(whole.footage(), tile, whole.clock())));
                }
                return Optional.of(inputs);
            }
        }
        return Optional.empty();
    }
}

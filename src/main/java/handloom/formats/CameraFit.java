package handloom.formats;

import handloom.BadInputException;
import handloom.formats.rigs.Calibration;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.recording.FileRecording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Fits a calibration's cameras to the pictures that a recording really has. */
final class CameraFit {
    /** The focal length of a usual webcam or phone, in lengths of the image's longer side: a view 64° wide. */
    private static final double USUAL_FOCAL_LENGTH = 0.8;

    private CameraFit() {}

    static Camera assumed(String name, int width, int height) {
        double focalPx = USUAL_FOCAL_LENGTH * Math.max(width, height);
        return new Camera(
                name,
                new Intrinsics(width, height, focalPx, focalPx, (width - 1) / 2.0, (height - 1) / 2.0, BrownLens.IDEAL),
                Rigid.IDENTITY);
    }

    /** The paired entries under the cameras' names, each at the size of its feed. */
    static Rig rig(Calibration calibration, Pairing pairing, List<FileRecording.Feed> feeds, Consumer<String> notices) {
        List<Camera> cameras = new ArrayList<>();
        List<Integer> entries = pairing.entryOfCamera().values().stream()
                .map(calibration.rig()::indexOf)
                .toList();
        for (String name : pairing.entryOfCamera().keySet()) {
            Camera entry = calibration.rig().cameras().get(entries.get(cameras.size()));
            cameras.add(new Camera(
                    name,
                    fitted(calibration.file(), entry, feeds.get(cameras.size()), notices),
                    entry.cameraFromWorld()));
        }
        return new Rig(
                cameras,
                calibration.rig().motion().stream()
                        .map(all -> all.isEmpty()
                                ? all
                                : entries.stream().map(all::get).toList())
                        .toList());
    }

    private static Intrinsics fitted(Path file, Camera entry, FileRecording.Feed feed, Consumer<String> notices) {
        Intrinsics k = entry.intrinsics();
        int width = feed.width();
        int height = feed.height();
        String actual = feed.footage().path().getFileName() + " is " + width + "x" + height;
        if (k.width() == 0) {
            if (Math.abs(k.cx() / width - 0.5) > 0.12 || Math.abs(k.cy() / height - 0.5) > 0.12) {
                throw new BadInputException(
                        file,
                        entry.name() + " has its centre at " + Math.round(k.cx()) + "," + Math.round(k.cy()) + ", but "
                                + actual);
            }
            return new Intrinsics(width, height, k.fx(), k.fy(), k.cx(), k.cy(), k.lens());
        }
        if (k.width() == width && k.height() == height) {
            return k;
        }
        String stated = k.width() + "x" + k.height();
        if (Math.abs((double) k.height() * width / k.width() - height) > 1) {
            throw new BadInputException(file, entry.name() + " was calibrated at " + stated + ", but " + actual);
        }
        notices.accept(
                file.getFileName() + " was made at " + stated + " and is scaled to " + width + "x" + height + ".");
        return k.resized(width, height);
    }
}

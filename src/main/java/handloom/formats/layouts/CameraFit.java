package handloom.formats.layouts;

import handloom.BadInputException;
import handloom.formats.rigs.Calibration;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.image.Raster;
import handloom.recording.FileRecording;
import handloom.recording.Footage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Fits a calibration's cameras to the pictures that a recording really has. */
public final class CameraFit {
    /** The focal length of a usual webcam or phone, in lengths of the image's longer side: a view 64° wide. */
    private static final double USUAL_FOCAL_LENGTH = 0.8;

    private CameraFit() {}

    public static Rig assumed(List<Input> inputs, List<FileRecording.Feed> feeds) {
        return Rig.fixed(IntStream.range(0, inputs.size())
                .mapToObj(i -> assumed(
                        inputs.get(i).name(), feeds.get(i).width(), feeds.get(i).height()))
                .toList());
    }

    /** A camera for each still, since they differ in size. */
    public static Rig assumedForEach(String name, Footage stills) {
        List<List<Camera>> each = IntStream.range(0, stills.count())
                .parallel()
                .mapToObj(picture -> {
                    try (Footage.Decoder decoder = stills.newDecoder(byte[]::new, 1)) {
                        Raster image = decoder.decode(picture);
                        return List.of(assumed(name, image.width(), image.height()));
                    }
                })
                .toList();
        return each.stream()
                                .map(cameras -> cameras.getFirst().intrinsics())
                                .distinct()
                                .count()
                        == 1
                ? Rig.fixed(each.getFirst())
                : new Rig(each.getFirst(), each);
    }

    public static Camera assumed(String name, int width, int height) {
        double focalPx = USUAL_FOCAL_LENGTH * Math.max(width, height);
        return new Camera(
                name,
                new Intrinsics(width, height, focalPx, focalPx, (width - 1) / 2.0, (height - 1) / 2.0, BrownLens.IDEAL),
                Rigid.IDENTITY);
    }

    /** The paired entries under the cameras' names, each at the size of its feed. */
    public static Rig rig(
            Calibration calibration,
            Map<String, String> entryOfCamera,
            List<FileRecording.Feed> feeds,
            Consumer<String> notices) {
        List<Camera> cameras = new ArrayList<>();
        List<Integer> entries =
                entryOfCamera.values().stream().map(calibration.rig()::indexOf).toList();
        for (String name : entryOfCamera.keySet()) {
            Camera entry = calibration.rig().cameras().get(entries.get(cameras.size()));
            FileRecording.Feed feed = feeds.get(cameras.size());
            String footage = String.valueOf(feed.footage().path().getFileName());
            cameras.add(new Camera(
                    name,
                    fitted(calibration.file(), entry, footage, feed.width(), feed.height(), notices),
                    entry.cameraFromWorld()));
        }
        return new Rig(
                cameras,
                calibration.rig().motion().stream()
                        .map(all -> all.isEmpty()
                                ? all
                                : IntStream.range(0, cameras.size())
                                        .mapToObj(i -> cameras.get(i)
                                                .at(all.get(entries.get(i)).cameraFromWorld()))
                                        .toList())
                        .toList());
    }

    /** An entry of a calibration file at the size of some footage, which is named in a refusal. */
    public static Intrinsics fitted(
            Path file, Camera entry, String footage, int width, int height, Consumer<String> notices) {
        Intrinsics k = entry.intrinsics();
        String actual = footage + " is " + width + "x" + height;
        if (k.width() == 0) {
            if (!isCentred(k, width, height)) {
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
        if (!hasShape(k, width, height)) {
            throw new BadInputException(file, entry.name() + " was calibrated at " + stated + ", but " + actual);
        }
        notices.accept(
                file.getFileName() + " was made at " + stated + " and is scaled to " + width + "x" + height + ".");
        return k.resized(width, height);
    }

    /** The only check there is on a calibration that gives no size: real lenses are centred to within an eighth. */
    static boolean isCentred(Intrinsics k, int width, int height) {
        return Math.abs(k.cx() / width - 0.5) < 0.125 && Math.abs(k.cy() / height - 0.5) < 0.125;
    }

    static boolean hasShape(Intrinsics k, int width, int height) {
        return Math.abs((double) k.height() * width / k.width() - height) <= 1;
    }
}

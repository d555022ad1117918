package handloom.synthetic;

import handloom.formats.Keypoints3d;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.hand.Hand;
import handloom.hand.HandOutline;
import handloom.hand.Side;
import handloom.recording.VideoWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/** Writes a {@link SampleScene} as a recording: videos, a Kalibr chain, the truth and a box to start from. */
public final class SampleWriter {
    private static final int QUANTISER = 25;

    private SampleWriter() {}

    /** Into a folder that exists. */
    public static void write(SampleScene scene, int frames, Path folder) throws IOException {
        List<Camera> cameras = scene.cameras();
        Calibrations.write(Rig.fixed(cameras), folder.resolve("camchain.yaml"));
        Keypoints3d truth = new Keypoints3d();
        for (int frame = 0; frame < frames; frame++) {
            for (Hand hand : scene.hands(frame)) {
                truth.put(frame, hand);
            }
        }
        truth.write(folder.resolve("truth.csv"));
        for (Hand hand : scene.hands(0)) {
            Box box = HandOutline.box(hand, cameras.getFirst());
            if (box != null && hand.side() == Side.RIGHT) {
                Files.writeString(
                        folder.resolve("first-box.txt"),
                        String.format(
                                Locale.ROOT,
                                "0:cam0:right:%.0f,%.0f,%.0f,%.0f\n",
                                box.x0(),
                                box.y0(),
                                box.x1(),
                                box.y1()));
            }
        }
        try {
            IntStream.range(0, cameras.size()).parallel().forEach(camera -> writeVideo(scene, camera, frames, folder));
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private static void writeVideo(SampleScene scene, int index, int frames, Path folder) {
        Camera camera = scene.cameras().get(index);
        FigurePainter painter = new FigurePainter();
        try (VideoWriter video = new VideoWriter(
                folder.resolve(camera.name() + ".mp4"),
                camera.intrinsics().width(),
                camera.intrinsics().height(),
                SampleScene.FRAMES_PER_SECOND,
                QUANTISER)) {
            for (int frame = 0; frame < frames; frame++) {
                video.write(scene.image(frame, index, painter));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package handloom.live;

import handloom.formats.layouts.CameraFit;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.image.Image;
import handloom.recording.VideoWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Small videos whose brightness says which frame they show. */
public final class Films {
    public static final int WIDTH = 160;
    public static final int HEIGHT = 120;

    private Films() {}

    static Image picture(int width, int level) {
        Image image = Image.blank(width, HEIGHT, 1);
        Arrays.fill(image.pixels(), (byte) level);
        return image;
    }

    /** Of up to 24 frames. Each further view beside the first is 4 levels brighter. */
    public static Path write(Path file, int frames, double rate, int views) throws IOException {
        try (VideoWriter video = new VideoWriter(file, views * WIDTH, HEIGHT, rate, 10)) {
            for (int frame = 0; frame < frames; frame++) {
                Image image = picture(views * WIDTH, 0);
                for (int i = 0; i < image.pixels().length; i++) {
                    image.pixels()[i] = (byte) (10 + 10 * frame + 4 * (i / WIDTH % views));
                }
                video.write(image);
            }
        }
        return file;
    }

    public static int level(Image image) {
        return image.value(image.width() / 2, image.height() / 2, 0);
    }

    public static int frameShown(Image image) {
        return (level(image) - 7) / 10;
    }

    /** Cameras of these films' size, named cam0 and so on, in a row. */
    public static Path calibration(Path file, int cameras) {
        Calibrations.write(
                Rig.fixed(IntStream.range(0, cameras)
                        .mapToObj(i -> CameraFit.assumed("cam" + i, WIDTH, HEIGHT)
                                .at(new Rigid(Rotation.IDENTITY, new Vec3(-100.0 * i, 0, 0))))
                        .toList()),
                file);
        return file;
    }
}

package handloom.recording;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.image.Image;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.ffmpeg;
import org.bytedeco.javacpp.Loader;

/**
 * Pictures with their number drawn in: eight blocks along the top, lowest bit first. The two stored clips have 120 of
 * them at 29.97 a second, with B-pyramids and open groups; the FFmpeg program that comes with the library derives the rest.
 */
public final class NumberedClips {
    public static final int WIDTH = 64;
    public static final int HEIGHT = 48;
    public static final int COUNT = 120;

    private NumberedClips() {}

    public static Path stored(String name) {
        try {
            return Path.of(NumberedClips.class.getResource("/videos/" + name).toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Runs FFmpeg with these arguments, in which IN is the H.264 clip and HEVC the other. */
    public static Path derive(Path out, String arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Loader.load(ffmpeg.class), "-v", "error", "-nostdin"));
        for (String word : arguments.split(" ", -1)) {
            command.add(
                    word.equals("IN")
                            ? stored("h264.mp4").toString()
                            : word.equals("HEVC") ? stored("hevc.mp4").toString() : word);
        }
        command.add(out.toString());
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // FFmpeg comes with its own libva, but does not look for it there.
        builder.environment()
                .put("LD_LIBRARY_PATH", Path.of(command.getFirst()).getParent().toString());
        Process process = builder.start();
        String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(log).isZero();
        return out;
    }

    public static Image picture(int number) {
        Image image = Image.blank(WIDTH, HEIGHT, 1);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            image.pixels()[i] = (byte)
                    (i / WIDTH >= HEIGHT / 2 ? 4 * (i % WIDTH) : (number >> (i % WIDTH / 8) & 1) == 1 ? 230 : 20);
        }
        return image;
    }

    /** -1 for no picture. */
    public static int number(Image image) {
        return image == null
                ? -1
                : IntStream.range(0, 8)
                        .map(bit -> image.value((2 * bit + 1) * image.width() / 16, image.height() / 4, 0) > 128
                                ? 1 << bit
                                : 0)
                        .sum();
    }

    public static List<Integer> numbers(Recording recording, int camera) {
        return IntStream.range(0, recording.frameCount())
                .mapToObj(frame -> number(recording.image(frame, camera)))
                .toList();
    }

    public static Path video(Path file, int first, int count) throws IOException {
        try (VideoWriter writer = new VideoWriter(file, WIDTH, HEIGHT, 30, 20)) {
            for (int i = 0; i < count; i++) {
                writer.write(picture(first + i));
            }
        }
        return file;
    }

    /** Cameras of the clips' size, 100 mm apart. */
    public static Rig rig(String... names) {
        return Rig.fixed(IntStream.range(0, names.length)
                .mapToObj(i -> new Camera(
                        names[i],
                        new Intrinsics(WIDTH, HEIGHT, 60, 60, 31.5, 23.5, BrownLens.IDEAL),
                        new Rigid(Rotation.IDENTITY, new Vec3(-100 * i, 0, 0))))
                .toList());
    }
}

package handloom.formats.layouts;

import handloom.formats.text.Names;
import handloom.formats.text.Numbers;
import handloom.recording.Clock;
import handloom.recording.FileRecording;
import handloom.recording.ImageFootage;
import handloom.recording.VideoFootage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Tells videos and images from the other files in a folder. */
public final class Media {
    private static final Set<String> VIDEOS = Set.of(
            "mp4", "m4v", "mov", "mkv", "webm", "avi", "mts", "m2ts", "ts", "mpg", "mpeg", "wmv", "flv", "mxf", "y4m",
            "h264", "h265", "hevc", "mjpeg");
    private static final Set<String> IMAGES = Set.of("png", "jpg", "jpeg", "tif", "tiff", "bmp", "pgm", "ppm", "webp");

    private static final double LEAST_TIMESTAMP = 1e9;

    private Media() {}

    public static boolean isVideo(Path file) {
        return VIDEOS.contains(Names.ending(file));
    }

    public static boolean isImage(Path file) {
        return IMAGES.contains(Names.ending(file));
    }

    static List<Path> videos(List<Path> entries) {
        return entries.stream()
                .filter(Media::isVideo)
                .filter(Files::isRegularFile)
                .toList();
    }

    /** The images in a camera's folder or, as EuRoC has them, in its {@code data} folder. */
    static List<Path> images(Path folder) {
        List<Path> images = Names.list(folder).stream().filter(Media::isImage).toList();
        Path data = folder.resolve("data");
        return images.isEmpty() && Files.isDirectory(data)
                ? Names.list(data).stream().filter(Media::isImage).toList()
                : images;
    }

    static Input video(Path file) {
        return Input.timed(Names.stem(file), () -> {
            VideoFootage video = new VideoFootage(file);
            return new FileRecording.Feed(video, null, video.clock());
        });
    }

    /** Images that follow no clock. */
    static Input stills(String name, Path path, List<Path> images) {
        return new Input(
                name,
                () -> new FileRecording.Feed(new ImageFootage(path, images), null, Clock.counting(images.size())));
    }

    static Input still(Path image) {
        return stills(Names.stem(image), image, List.of(image));
    }

    /** One camera's frames. Among numbered images, one without a number, such as a mask, is no frame. */
    static Input sequence(Path folder, List<Path> images) {
        List<Path> numbered = images.stream()
                .filter(image -> Names.lastNumber(Names.stem(image)) >= 0)
                .toList();
        List<Path> frames = 2 * numbered.size() > images.size() ? numbered : images;
        return Input.timed(
                String.valueOf(folder.getFileName()),
                () -> new FileRecording.Feed(new ImageFootage(folder, frames), null, clock(frames)));
    }

    /** Names hold timestamps, as in EuRoC and TUM, or frame numbers, or nothing of use. */
    private static Clock clock(List<Path> images) {
        double[] stamps = images.stream()
                .mapToDouble(image -> Numbers.parse(Names.stem(image)))
                .toArray();
        boolean counts = stamps.length < 2 || stamps[1] - stamps[0] == 1;
        if (stamps[0] >= LEAST_TIMESTAMP && !counts && Timestamps.rising(stamps)) {
            return Clock.ofTimestamps(stamps);
        }
        double[] numbers = images.stream()
                .mapToDouble(image -> Names.lastNumber(Names.stem(image)))
                .toArray();
        return Timestamps.rising(numbers) ? new Clock(numbers, Clock.Kind.OWN_NUMBERS) : Clock.counting(numbers.length);
    }
}

package handloom.formats.layouts;

import handloom.formats.text.Names;
import handloom.recording.Clock;
import handloom.recording.ImageFootage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Tells videos and images from the other files in a folder. */
public final class Media {
    private static final Set<String> VIDEOS = Set.of(
            "mp4", "m4v", "mov", "mkv", "webm", "avi", "mts", "m2ts", "ts", "mpg", "mpeg", "wmv", "flv", "mxf", "y4m",
            "h264", "h265", "hevc", "mjpeg");
    private static final Set<String> IMAGES = Set.of("png", "jpg", "jpeg", "tif", "tiff", "bmp", "pgm", "ppm", "webp");

    private Media() {}

    static boolean isVideo(Path file) {
        return VIDEOS.contains(Names.ending(file));
    }

    static boolean isImage(Path file) {
        return IMAGES.contains(Names.ending(file));
    }

    /** The images in a camera's folder or, as EuRoC has them, in its {@code data} folder. */
    static List<Path> images(Path folder) {
        List<Path> images = Names.list(folder).stream().filter(Media::isImage).toList();
        Path data = folder.resolve("data");
        return images.isEmpty() && Files.isDirectory(data)
                ? Names.list(data).stream().filter(Media::isImage).toList()
                : images;
    }

    /** Images whose clock is the numbers in their names, where those rise; else their order. */
    static ImageFootage sequence(Path folder, List<Path> images) {
        double[] numbers = images.stream()
                .mapToDouble(image -> Names.lastNumber(Names.stem(image)))
                .toArray();
        boolean rising = IntStream.range(1, numbers.length).allMatch(i -> numbers[i] > numbers[i - 1]);
        return new ImageFootage(
                folder,
                images,
                new Clock(
                        rising
                                ? numbers
                                : IntStream.range(0, numbers.length)
                                        .asDoubleStream()
                                        .toArray(),
                        Clock.Kind.NUMBERS));
    }
}

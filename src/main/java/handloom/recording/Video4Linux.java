package handloom.recording;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Linux's cameras. They are addressed by the port that they are plugged into: {@code /dev/videoN} may go to another
 * camera after replugging, and cameras of one model often share a serial number.
 */
final class Video4Linux extends CaptureBackend {
    private final Path root;

    /** @param root the folder that holds {@code dev} and {@code sys} */
    Video4Linux(Path root) {
        super("v4l2");
        this.root = root;
    }

    @Override
    List<CaptureDevice> find() {
        List<CaptureDevice> devices = new ArrayList<>();
        for (Path entry : entries("sys/class/video4linux")) {
            Path node = root.resolve("dev").resolve(entry.getFileName());
            if (entry.getFileName().toString().startsWith("video")) {
                // A camera has a second node for metadata, which offers no pictures.
                List<CaptureMode> modes = modes(node.toString());
                if (!modes.isEmpty()
                        || (!Files.isWritable(node)
                                && read(entry.resolve("index")).equals("0"))) {
                    devices.add(new CaptureDevice(byPort(node), read(entry.resolve("name")), modes));
                }
            }
        }
        return devices;
    }

    @Override
    Optional<String> address(String typed) {
        if (typed.matches("\\d+")) {
            return Optional.of(byPort(root.resolve("dev/video" + typed)));
        }
        return typed.startsWith(root.resolve("dev") + "/") ? Optional.of(byPort(Path.of(typed))) : Optional.empty();
    }

    @Override
    Map<String, String> listingOptions() {
        return Map.of("list_formats", "all");
    }

    /** The log names sizes but no rates; the driver takes the nearest rate to the one asked for. */
    @Override
    List<CaptureMode> modesIn(String log) {
        return matches("(?m)(?:Raw +: *(?!Unsupported)\\w+|Compressed: *(mjpeg)) :.*:(.*)$", log)
                .flatMap(line ->
                        matches(" (\\d+)x(\\d+)", line.group(2)).map(size -> mode(size, 1, 0, line.group(1) != null)))
                .toList();
    }

    @Override
    String permissionHint() {
        return "join the group \"video\" and log in again";
    }

    private String byPort(Path node) {
        if (Files.isSymbolicLink(node)) {
            return node.toString();
        }
        for (Path link : entries("dev/v4l/by-path")) {
            try {
                if (Files.isSameFile(link, node)) {
                    return link.toString();
                }
            } catch (IOException _) {
                // One of the two has been unplugged, so they are not the same camera.
            }
        }
        return node.toString();
    }

    private List<Path> entries(String folder) {
        try (Stream<Path> entries = Files.list(root.resolve(folder))) {
            return entries.sorted().toList();
        } catch (IOException _) {
            return List.of();
        }
    }

    private static String read(Path attribute) {
        try {
            return new String(Files.readAllBytes(attribute), StandardCharsets.UTF_8).strip();
        } catch (IOException _) {
            return "";
        }
    }
}

package handloom.session;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.image.Image;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a session's recording is, and enough about it to notice another or a changed one. Stored as JSON.
 *
 * @param calibration null for the one found in the recording
 * @param rigChecksum of where the cameras put a few fixed points
 */
record Provenance(
        Place recording,
        @Nullable Place calibration,
        List<String> chosenCameras,
        Map<String, String> pairing,
        Map<String, Integer> frameOffsets,
        int frames,
        double rigChecksum,
        List<Footage> footage) {
    private static final int THUMBNAIL_SIDE = 12;

    /** The mean difference in grey levels up to which two thumbnails are one picture, encoded twice. */
    private static final double SAME_PICTURE = 6;

    /** A path from the session's folder, so that the two can move together, and in full, so that it can move alone. */
    record Place(String relative, String absolute) {
        static Place of(Path sessionFile, Path target) {
            Path full = target.toAbsolutePath().normalize();
            Path folder = folder(sessionFile);
            Path relative = Objects.equals(folder.getRoot(), full.getRoot()) ? folder.relativize(full) : full;
            return new Place(
                    relative.toString().replace(relative.getFileSystem().getSeparator(), "/"), full.toString());
        }

        Path resolve(Path sessionFile) {
            Path folder = folder(sessionFile);
            Path near = folder.resolve(relative).normalize();
            return Stream.of(near, Path.of(absolute))
                    .filter(path -> path.isAbsolute() && !onOtherServer(path, folder) && Files.exists(path))
                    .findFirst()
                    .orElse(onOtherServer(near, folder) ? folder.resolve("recording on another server") : near);
        }

        /** Merely looking for a Windows network path contacts its server, which a session file may not ask for. */
        private static boolean onOtherServer(Path path, Path folder) {
            return String.valueOf(path.getRoot()).startsWith("\\\\")
                    && !Objects.equals(path.getRoot(), folder.getRoot());
        }

        private static Path folder(Path sessionFile) {
            return Objects.requireNonNull(
                    sessionFile.toAbsolutePath().normalize().getParent());
        }
    }

    /**
     * One camera's pictures.
     *
     * @param bytes the size of its video, or 0
     * @param thumbnail of its first frame, in Base64
     */
    record Footage(String camera, int width, int height, long bytes, String thumbnail) {
        String description() {
            return camera + " " + width + "x" + height;
        }
    }

    static Provenance of(Path sessionFile, RecordingSource source, Recording recording) {
        List<String> thumbnails = IntStream.range(0, recording.rig().size())
                .parallel()
                .mapToObj(camera -> thumbnail(recording.image(0, camera)))
                .toList();
        List<Footage> footage = new ArrayList<>();
        double checksum = 0;
        for (Camera camera : recording.rig().cameras()) {
            Intrinsics lens = camera.intrinsics();
            footage.add(new Footage(
                    camera.name(),
                    lens.width(),
                    lens.height(),
                    videoBytes(source.path(), camera.name()),
                    thumbnails.get(footage.size())));
            Vec2 pixel = lens.project(new Vec3(0.3, 0.2, 1));
            Vec3 point = camera.cameraFromWorld().apply(new Vec3(3, 5, 7));
            checksum += footage.size()
                    * (point.dot(new Vec3(1.1, 1.3, 1.7)) + (pixel == null ? 0 : pixel.x() + 1.9 * pixel.y()));
        }
        Path calibration = source.calibration();
        return new Provenance(
                Place.of(sessionFile, source.path()),
                calibration == null ? null : Place.of(sessionFile, calibration),
                source.cameras(),
                source.pairing(),
                source.frameOffsets(),
                recording.frameCount(),
                checksum,
                footage);
    }

    RecordingSource source(Path sessionFile) {
        return new RecordingSource(
                recording.resolve(sessionFile),
                calibration == null ? null : calibration.resolve(sessionFile),
                List.copyOf(chosenCameras),
                Map.copyOf(pairing),
                Map.copyOf(frameOffsets));
    }

    /** What has changed that makes tracks stale. Throws if the edits themselves would no longer apply. */
    Optional<String> changeTo(Provenance now, Path path) {
        if (!description().equals(now.description())) {
            throw new BadInputException(
                    path, "has " + now.description() + ", but the session was made for " + description());
        }
        for (int i = 0; i < footage.size(); i++) {
            Footage then = footage.get(i);
            Footage found = now.footage.get(i);
            if (shiftsTo(now).get(i) != 0) {
                return Optional.of("The frame offset of " + then.camera() + " has changed.");
            }
            if (!samePicture(then.thumbnail(), found.thumbnail())) {
                throw new BadInputException(
                        path, then.camera() + " shows other pictures than the session was made for");
            }
            if (then.bytes() != found.bytes()) {
                return Optional.of("The video of " + then.camera() + " has changed.");
            }
        }
        return Math.abs(rigChecksum - now.rigChecksum) > 1e-6
                ? Optional.of("The calibration has changed.")
                : Optional.empty();
    }

    /** For each camera, how many frames later its pictures come under other offsets. */
    List<Integer> shiftsTo(Provenance now) {
        return footage.stream()
                .map(Footage::camera)
                .map(camera -> frameOffsets.getOrDefault(camera, 0) - now.frameOffsets.getOrDefault(camera, 0))
                .toList();
    }

    private String description() {
        return frames + " frames of "
                + footage.stream().map(Footage::description).collect(Collectors.joining(", "));
    }

    private static long videoBytes(Path recording, String camera) {
        try (Stream<Path> files = Files.isDirectory(recording) ? Files.list(recording) : Stream.of(recording)) {
            return files.filter(file -> file.equals(recording)
                            || String.valueOf(file.getFileName())
                                    .matches(Pattern.quote(camera) + "\\.(?i:mp4|m4v|mov|mkv|avi|webm)"))
                    .filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        } catch (IOException e) {
            throw new BadInputException(recording, "cannot be listed", e);
        }
    }

    private static String thumbnail(@Nullable Image image) {
        if (image == null) {
            return "";
        }
        long[] sums = new long[THUMBNAIL_SIDE * THUMBNAIL_SIDE];
        int[] counts = new int[sums.length];
        for (int y = 0; y < image.height(); y += 2) {
            for (int x = 0; x < image.width(); x += 2) {
                int cell = y * THUMBNAIL_SIDE / image.height() * THUMBNAIL_SIDE + x * THUMBNAIL_SIDE / image.width();
                sums[cell] += image.value(x, y, 1);
                counts[cell]++;
            }
        }
        byte[] means = new byte[sums.length];
        for (int cell = 0; cell < means.length; cell++) {
            means[cell] = (byte) (sums[cell] / Math.max(1, counts[cell]));
        }
        return Base64.getEncoder().encodeToString(means);
    }

    private static boolean samePicture(String first, String second) {
        if (first.length() != second.length()) {
            return false;
        }
        byte[] a = Base64.getMimeDecoder().decode(first);
        byte[] b = Base64.getMimeDecoder().decode(second);
        return a.length == b.length
                && IntStream.range(0, a.length)
                                .map(i -> Math.abs((a[i] & 0xff) - (b[i] & 0xff)))
                                .sum()
                        <= SAME_PICTURE * a.length;
    }
}

package handloom.formats.labels;

import handloom.BadInputException;
import handloom.formats.text.Names;
import handloom.geometry.Camera;
import handloom.recording.Recording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out which frame of which camera another tool's label file means. */
final class PictureFinder {
    private final Recording recording;
    private final List<String> names;
    private final int chosen;

    /** By camera: frames by picture number, and by the name of the picture's own file. */
    private final List<Map<Long, Integer>> byNumber = new ArrayList<>();

    private final List<Map<String, Integer>> byStem = new ArrayList<>();

    /** @param file the label file, for messages */
    record Place(Path file, int frame, int camera) {}

    PictureFinder(Recording recording, @Nullable String camera) {
        this.recording = recording;
        names = recording.rig().cameras().stream().map(Camera::name).toList();
        chosen = camera == null ? -1 : names.indexOf(camera);
        if (camera != null && chosen < 0) {
            throw new BadInputException("there is no camera " + camera + ", only " + String.join(", ", names));
        }
        for (int index = 0; index < names.size(); index++) {
            byNumber.add(new HashMap<>());
            byStem.add(new HashMap<>());
            for (int frame = 0; frame < recording.frameCount(); frame++) {
                byNumber.get(index).put((long) recording.picture(frame, index), frame);
                Path file = recording.imageFile(frame, index);
                if (file != null) {
                    byStem.get(index).put(Names.stem(file), frame);
                }
            }
            byNumber.get(index).remove(-1L);
        }
    }

    /** The user's choice; else the one named by the first hint that names any; else the only one. */
    int camera(Path file, String... hints) {
        if (chosen >= 0 || names.size() == 1) {
            return Math.max(0, chosen);
        }
        for (String hint : hints) {
            if (names.contains(hint)) {
                return names.indexOf(hint);
            }
            String words = Names.words(hint);
            List<String> named = names.stream()
                    .filter(name -> words.contains(Names.words(name)))
                    .toList();
            List<String> longest = named.stream()
                    .filter(name -> named.stream().allMatch(other -> name.contains(other)))
                    .toList();
            if (longest.size() == 1) {
                return names.indexOf(longest.getFirst());
            }
        }
        throw new BadInputException(
                file, "does not say which of " + String.join(", ", names) + " it labels; choose one with --camera");
    }

    /** By a picture's position in the camera's own video or folder, from 0. */
    Place numbered(Path file, int camera, long picture) {
        Integer frame = byNumber.get(camera).get(picture);
        if (frame == null) {
            throw new BadInputException(
                    file,
                    "has a box in picture " + picture + " (counting from 0), which " + names.get(camera)
                            + " does not have");
        }
        return new Place(file, frame, camera);
    }

    /** By the name of an image: one of the recording's own files, one that an export wrote, or a numbered frame of a video. */
    Place named(Path file, String image) {
        String path = image.replaceFirst("\\.[A-Za-z]{3,4}$", "");
        String stem = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        int camera = camera(file, path, Names.stem(file));
        Integer own = byStem.get(camera).get(stem);
        if (own != null) {
            return new Place(file, own, camera);
        }
        long number = Names.lastNumber(stem);
        if (stem.matches(".*_\\d{6}")
                && Names.words(stem).startsWith(Names.words(names.get(camera)))
                && number < recording.frameCount()) {
            return new Place(file, (int) number, camera);
        }
        if (number < 0 || !byStem.get(camera).isEmpty()) {
            throw new BadInputException(
                    file, "labels " + image + ", which is none of the pictures of " + names.get(camera));
        }
        return numbered(file, camera, number);
    }
}

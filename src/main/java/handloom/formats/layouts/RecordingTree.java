package handloom.formats.layouts;

import handloom.BadInputException;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Names;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the recordings in a tree of folders, in the same order on every machine. Links to folders are not followed. */
public final class RecordingTree {
    private static final int FEWEST_IMAGES = 3;

    private final Path skipped;
    private final boolean calibrationGiven;
    private final List<Path> found = new ArrayList<>();

    private RecordingTree(Path skipped, boolean calibrationGiven) {
        this.skipped = skipped;
        this.calibrationGiven = calibrationGiven;
    }

    /**
     * A folder that cannot be made sense of is listed too, so that opening it says why.
     *
     * @param root absolute, like {@code skipped}, a folder that is not searched
     * @param calibrationGiven whether sibling image folders are one rig's cameras even with no calibration beside them
     */
    public static List<Path> find(Path root, Path skipped, boolean calibrationGiven) {
        if (!Files.isDirectory(root)) {
            return List.of(root);
        }
        RecordingTree tree = new RecordingTree(skipped, calibrationGiven);
        tree.search(root, false);
        return tree.found;
    }

    /** @param inRecording image folders inside a recording are its cameras, thumbnails or board shots */
    private void search(Path folder, boolean inRecording) {
        List<Path> folders;
        boolean isRecording;
        try {
            List<Path> entries = Names.list(folder);
            folders = entries.stream()
                    .filter(entry -> !entry.equals(skipped) && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                    .toList();
            List<Path> videos = Media.videos(entries);
            if (videos.size() > 1 && Layouts.ownCalibration(videos.getFirst()).isPresent()) {
                found.addAll(videos);
                isRecording = false;
            } else {
                isRecording = !videos.isEmpty() || (!inRecording && holdsImages(entries, folders));
            }
        } catch (BadInputException _) {
            folders = List.of();
            isRecording = true;
        }
        if (isRecording) {
            found.add(folder);
        }
        for (Path inner : folders) {
            search(inner, inRecording || isRecording);
        }
    }

    private boolean holdsImages(List<Path> entries, List<Path> folders) {
        return entries.stream().filter(Media::isImage).count() >= FEWEST_IMAGES
                || (folders.stream().anyMatch(inner -> !Media.images(inner).isEmpty())
                        && (calibrationGiven || Calibrations.among(entries).isPresent()));
    }
}

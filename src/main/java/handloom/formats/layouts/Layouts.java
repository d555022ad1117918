package handloom.formats.layouts;

import handloom.BadInputException;
import handloom.formats.rigs.Calibration;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Names;
import handloom.recording.FileRecording;
import handloom.recording.RecordingSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Works out which kind of recording a path holds. */
public final class Layouts {
    /** UmeTrack's own files have a few megabytes; a far larger one is something else. */
    private static final long MAX_LABEL_BYTES = 64 << 20;

    private Layouts() {}

    /** Unless {@code calibrated}, any calibration file is left unread. */
    public static Layout of(RecordingSource source, boolean calibrated) {
        Path path = source.path().toAbsolutePath().normalize();
        if (!Files.exists(path)) {
            throw new BadInputException(source.path(), "no such file or folder");
        }
        Optional<Calibration> given =
                Optional.ofNullable(calibrated ? source.calibration() : null).map(Calibrations::read);
        if (!Files.isDirectory(path)) {
            return file(path, given, calibrated);
        }
        Optional<Path> sequence = Mhp.sequence(path);
        if (sequence.isPresent()) {
            return Mhp.layout(sequence.get(), given, calibrated);
        }
        List<Path> entries = Names.list(path);
        List<Path> videos = Media.videos(entries);
        if (calibrated && given.isEmpty() && !videos.isEmpty()) {
            Optional<Calibration> own = ownCalibration(videos.getFirst());
            if (own.isPresent() && videos.size() > 1) {
                throw new BadInputException(
                        path,
                        "holds " + videos.size() + " recordings; open one, such as "
                                + videos.getFirst().getFileName());
            }
            given = own;
        }
        Optional<Calibration> calibration = given.or(() -> calibrated ? Calibrations.among(entries) : Optional.empty());
        // Beside videos, a folder of images is more likely thumbnails or board shots than a camera, unless it is
        // needed.
        boolean withFolders = videos.isEmpty()
                || videos.size() < calibration.map(it -> it.rig().size()).orElse(0);
        List<Input> inputs = new ArrayList<>();
        for (Path entry : entries) {
            List<Path> images =
                    withFolders && !Media.isImage(entry) && Files.isDirectory(entry) ? Media.images(entry) : List.of();
            if (!images.isEmpty()) {
                inputs.add(Media.sequence(entry, images));
            } else if (videos.contains(entry)) {
                inputs.add(Media.video(entry));
            }
        }
        List<Path> images = entries.stream().filter(Media::isImage).toList();
        if (inputs.isEmpty() || (videos.isEmpty() && inputs.size() == 1 && images.size() > 2)) {
            return images(path, images, calibration, calibrated);
        }
        return inputs.size() == 1 && calibration.isPresent()
                ? new Layout(path, tiles(inputs.getFirst(), calibration.get()).orElse(inputs), calibration.get())
                : new Layout(path, inputs, calibration.orElse(null));
    }

    private static Layout file(Path file, Optional<Calibration> given, boolean calibrated) {
        if (!Files.isRegularFile(file) || Calibrations.hasCalibrationEnding(file)) {
            throw new BadInputException(file, "is not a video, an image or a folder of them");
        }
        Input input = Media.isImage(file) ? Media.still(file) : Media.video(file);
        return lone(file, input, given.or(() -> calibrated ? ownCalibration(file) : Optional.empty()), calibrated);
    }

    /** UmeTrack keeps each video's cameras in a file of the same name. */
    static Optional<Calibration> ownCalibration(Path video) {
        return UmeTrackLabels.beside(video)
                .filter(file -> file.toFile().length() <= MAX_LABEL_BYTES)
                .flatMap(Calibrations::recognise)
                .filter(found -> found.rig().size() > 1);
    }

    /** A folder that holds images itself: one moment of a rig, unrelated stills, or one camera's frames. */
    private static Layout images(
            Path folder, List<Path> images, Optional<Calibration> calibration, boolean calibrated) {
        if (images.isEmpty()) {
            throw new BadInputException(folder, "holds no videos or images");
        }
        List<String> stems = images.stream().map(Names::stem).toList();
        if (images.size() > 1
                && calibration
                        .filter(it -> it.rig().size() == images.size()
                                && stems.stream().noneMatch(stem -> stem.matches("\\d+")))
                        .isPresent()) {
            return new Layout(folder, images.stream().map(Media::still).toList(), calibration.get());
        }
        Input input = Media.sequence(folder, images);
        Layout layout = lone(folder, input, calibration, calibrated);
        return layout.inputs().size() == 1 && Stills.areUnrelated(images)
                ? new Layout(
                        folder,
                        List.of(Media.stills(input.name(), folder, images)),
                        calibration.orElse(null),
                        true,
                        false)
                : layout;
    }

    /** One video or image folder. A calibration that merely lies beside it is used only if it plainly belongs to it. */
    private static Layout lone(Path path, Input input, Optional<Calibration> own, boolean calibrated) {
        Optional<Calibration> calibration = own.or(() -> calibrated ? beside(path) : Optional.empty());
        if (calibration.isEmpty()) {
            return new Layout(path, List.of(input), null, true, true);
        }
        FileRecording.Feed feed = input.feed().get();
        Input opened = new Input(input.name(), () -> feed);
        Optional<List<Input>> tiles =
                own.isPresent() ? tiles(opened, own.get()) : Tiling.of(feed, calibration.get(), false);
        boolean belongs = own.isPresent()
                || tiles.isPresent()
                || (calibration.get().names().contains(input.name()) && !numberedOtherwise(path, calibration.get()));
        return new Layout(
                path, tiles.orElse(List.of(opened)), belongs ? calibration.get() : null, tiles.isEmpty(), true);
    }

    /** Videos cam1 to cam3 go with entries cam0 to cam2, so there a name in common means nothing. */
    private static boolean numberedOtherwise(Path path, Calibration calibration) {
        List<String> siblings = Names.list(Objects.requireNonNull(path.getParent())).stream()
                .filter(Files.isDirectory(path) ? Files::isDirectory : Media::isVideo)
                .map(Names::stem)
                .toList();
        return siblings.size() == calibration.rig().size()
                && !calibration.names().containsAll(siblings);
    }

    private static Optional<List<Input>> tiles(Input input, Calibration calibration) {
        if (calibration.rig().size() == 1 || calibration.names().contains(input.name())) {
            return Optional.empty();
        }
        FileRecording.Feed feed = input.feed().get();
        return Tiling.of(feed, calibration, false).or(() -> Tiling.of(feed, calibration, true));
    }

    private static Optional<Calibration> beside(Path path) {
        try {
            return Optional.ofNullable(path.getParent()).map(Names::list).flatMap(Calibrations::among);
        } catch (BadInputException _) {
            // Whatever else lies in that folder, the user did not ask for it.
            return Optional.empty();
        }
    }
}

package handloom.formats.layouts;

import handloom.BadInputException;
import handloom.formats.rigs.Calibration;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Names;
import handloom.recording.RecordingSource;
import handloom.recording.VideoFootage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Works out which kind of recording a path holds. */
public final class Layouts {
    private Layouts() {}

    public static Layout of(RecordingSource source) {
        Path path = source.path().toAbsolutePath().normalize();
        if (!Files.exists(path)) {
            throw new BadInputException(source.path(), "no such file or folder");
        }
        Optional<Calibration> given = Optional.ofNullable(source.calibration()).map(Calibrations::read);
        if (!Files.isDirectory(path)) {
            return new Layout(path, List.of(video(path)), given.orElse(null));
        }
        List<Path> entries = Names.list(path);
        List<Input> inputs = new ArrayList<>();
        for (Path entry : entries) {
            if (Files.isDirectory(entry)) {
                List<Path> images = Media.images(entry);
                if (!images.isEmpty()) {
                    inputs.add(Input.whole(entry.getFileName().toString(), () -> Media.sequence(entry, images)));
                }
            } else if (Media.isVideo(entry)) {
                inputs.add(video(entry));
            }
        }
        if (inputs.isEmpty()) {
            throw new BadInputException(path, "holds no videos or images");
        }
        return new Layout(
                path, inputs, given.or(() -> Calibrations.among(entries)).orElse(null));
    }

    private static Input video(Path file) {
        return Input.whole(Names.stem(file), () -> new VideoFootage(file));
    }
}

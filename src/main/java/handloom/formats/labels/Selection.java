package handloom.formats.labels;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.image.Image;
import handloom.recording.Images;
import handloom.recording.Recording;
import handloom.session.Label;
import handloom.session.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** The frames and cameras that an export covers, and the walk over them that every format shares. */
final class Selection {
    /** One thread feeds them, and each holds a picture. */
    private static final int WRITERS = Math.min(8, Runtime.getRuntime().availableProcessors());

    private static final int FRAMES_A_JOB = 32;

    final Recording recording;
    final ExportOptions options;
    final Rig rig;
    final List<Integer> cameras;
    private final Labels labels;
    private final Exports.Progress progress;
    private final List<String> fileNames = new ArrayList<>();
    private final int[] frames;
    private final Errands errands = new Errands(WRITERS);
    private int framesWithHands;

    interface Visitor<T> {
        void visit(T item) throws IOException;
    }

    record Moment(int frame, List<Labels.Hand3d> hands) {}

    /** @param labelledOnly as in {@link Labels#includes} */
    Selection(
            Recording recording,
            Labels labels,
            ExportOptions options,
            boolean labelledOnly,
            Exports.Progress progress) {
        this.recording = recording;
        this.labels = labels;
        this.options = options;
        this.progress = progress;
        rig = labels.rig();
        List<String> names = rig.cameras().stream().map(Camera::name).toList();
        for (String name : options.cameras()) {
            if (!names.contains(name)) {
                throw new BadInputException("there is no camera " + name + ", only " + String.join(", ", names));
            }
        }
        cameras = IntStream.range(0, rig.size())
                .filter(i -> options.cameras().isEmpty() || options.cameras().contains(names.get(i)))
                .boxed()
                .toList();
        names.forEach(this::addFileName);
        Span all = new Span(0, recording.frameCount() - 1);
        Span range = Objects.requireNonNullElse(options.range(), all);
        if (!all.contains(range.first()) || !all.contains(range.last())) {
            throw new BadInputException("the recording has " + all.description() + ", not " + range.description());
        }
        if (options.stride() < 1) {
            throw new BadInputException("the stride must be 1 or more, not " + options.stride());
        }
        int count = (range.size() - 1) / options.stride() + 1;
        frames = IntStream.range(0, count)
                .map(i -> range.first() + i * options.stride())
                .filter(frame -> labels.includes(frame, labelledOnly))
                .toArray();
        if (frames.length == 0) {
            throw new BadInputException("there is nothing to export: no hand is "
                    + (options.approvedOnly() ? "approved" : "labelled") + " in " + range.description());
        }
    }

    /** A name from someone's calibration must not become a path, nor collide where letter case is ignored. */
    private void addFileName(String name) {
        StringBuilder safe = new StringBuilder(
                name.replaceAll("[^\\p{L}\\p{M}\\p{N}_-]", "_").replaceFirst("^(.{60}).*", "$1"));
        while (safe.isEmpty() || fileNames.stream().anyMatch(safe.toString()::equalsIgnoreCase)) {
            safe.append('_');
        }
        fileNames.add(safe.toString());
    }

    String fileName(int camera) {
        return fileNames.get(camera);
    }

    /** The frames set aside for validation. */
    Set<Integer> validation(ExportOptions.Split split) {
        return Splits.validation(frames, split, options.seed(), recording.framesPerSecond());
    }

    void eachFrame(Visitor<Moment> visitor) throws IOException {
        each(List::of, visitor);
    }

    void eachPicture(Visitor<Picture> visitor) throws IOException {
        each(this::pictures, visitor);
    }

    /**
     * Visits in order what is made of each frame, which other cores make a little ahead. Can be called once, and returns
     * when the images that the visitor asked for are written.
     */
    <T> void each(Function<Moment, List<T>> make, Visitor<T> visitor) throws IOException {
        record Made<T>(boolean hasHands, List<T> items) {}
        Function<Integer, Made<T>> ofFrame = frame -> {
            List<Labels.Hand3d> hands = labels.hands(frame);
            return new Made<>(!hands.isEmpty(), make.apply(new Moment(frame, hands)));
        };
        Iterator<Made<T>> ahead = Arrays.stream(frames)
                .boxed()
                .gather(Gatherers.windowFixed(FRAMES_A_JOB))
                .gather(Gatherers.mapConcurrent(
                        2 * WRITERS, job -> job.stream().map(ofFrame).toList()))
                .flatMap(List::stream)
                .iterator();
        try (errands) {
            for (int done = 1; ahead.hasNext(); done++) {
                Made<T> made = ahead.next();
                framesWithHands += made.hasHands() ? 1 : 0;
                for (T item : made.items()) {
                    visitor.visit(item);
                }
                progress.report(done, frames.length);
            }
        }
    }

    List<Picture> pictures(Moment moment) {
        int frame = moment.frame();
        List<Label> boxes = labels.boxes(frame);
        List<Camera> posed = rig.at(frame);
        List<Picture> pictures = new ArrayList<>();
        for (int index : cameras) {
            int number = recording.picture(frame, index);
            if (number < 0) {
                continue;
            }
            Camera camera = (posed.isEmpty() ? rig.cameras() : posed).get(index);
            List<Mark> marks = new ArrayList<>();
            for (Label label : boxes) {
                if (label.camera() == index) {
                    Labels.Hand3d hand = moment.hands().stream()
                            .filter(it -> it.side() == label.side() && !posed.isEmpty())
                            .findFirst()
                            .orElse(null);
                    marks.add(Mark.of(label, hand, camera, options.shape()));
                }
            }
            pictures.add(new Picture(frame, index, number, camera, fileName(index), marks));
        }
        return pictures;
    }

    /** The next one may take its memory, unless it is passed to {@link #writeImage} first. */
    Image image(Picture picture) {
        return Objects.requireNonNull(recording.image(picture.frame(), picture.index(), errands::memory));
    }

    void writeImage(Picture picture, Path file) throws IOException {
        writeImage(image(picture), file);
    }

    void writeImage(Image image, Path file) throws IOException {
        errands.add(() -> Images.write(image, withFolder(file)));
    }

    /** The same path, once its folder exists. */
    static Path withFolder(Path file) throws IOException {
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        return file;
    }

    String summary() {
        return frames.length + (frames.length == 1 ? " frame (" : " frames (") + framesWithHands + " with a 3D hand)";
    }

    /** How far a camera's own numbering of its pictures goes. */
    int pictureCount(int camera) {
        return 1
                + IntStream.range(0, recording.frameCount())
                        .map(frame -> recording.picture(frame, camera))
                        .max()
                        .orElse(-1);
    }
}

package handloom.synthetic.dataset;

import handloom.BadInputException;
import handloom.formats.text.Documents;
import handloom.formats.text.Names;
import handloom.image.Image;
import handloom.recording.Images;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** A folder of {@link Shards}, named for their source: those to train on, those held out, and contact sheets. */
public final class Dataset {
    private static final String MARKER = "dataset.json";
    private static final int VERSION = 1;
    private static final int HOLD_OUT_ONE_IN = 25;
    private static final int SHEET_WIDTH = 1280;
    private static final int SHEET_HEIGHT = 768;

    private final Path folder;
    private final Consumer<String> progress;
    private final Set<String> pictured = java.util.concurrent.ConcurrentHashMap.newKeySet();

    /** The two parts, as their folders are named. */
    enum Part {
        TRAIN,
        VALIDATION
    }

    private Dataset(Path folder, Consumer<String> progress) {
        this.folder = folder;
        this.progress = progress;
    }

    /** Creates it if need be. A folder that holds anything else is refused. */
    public static Dataset open(Path folder, Consumer<String> progress) throws IOException {
        Path marker = folder.resolve(MARKER);
        if (Files.exists(marker)) {
            int version = Documents.json(marker).get("version").integer();
            if (version != VERSION) {
                throw new BadInputException(
                        marker, "has version " + version + ", but this Handloom writes version " + VERSION);
            }
        } else if (Files.exists(folder)
                && !(Files.isDirectory(folder) && Names.list(folder).isEmpty())) {
            throw new BadInputException(folder, "is neither an empty folder nor a data set");
        } else {
            Files.createDirectories(folder);
            Files.writeString(marker, "{\"version\": " + VERSION + "}\n");
        }
        for (String name : List.of("train", "validation", "sheets")) {
            Files.createDirectories(folder.resolve(name));
        }
        return new Dataset(folder, progress);
    }

    /** A part of a shard's name that tells one input from all others, even from those with the same file name. */
    static String tag(Path input) throws IOException {
        Path real = input.toRealPath();
        return "%.40s-%08x"
                .formatted(
                        Names.stem(real).replaceAll("[^A-Za-z0-9]", "_"),
                        real.toString().hashCode());
    }

    /** Of samples in their natural order, the last few are held out, so that few have a near twin in training. */
    static <T> List<T> share(Part part, List<T> samples) {
        int cut = samples.size() - samples.size() / HOLD_OUT_ONE_IN;
        return part == Part.TRAIN ? samples.subList(0, cut) : samples.subList(cut, samples.size());
    }

    void report(String line) {
        progress.accept(line);
    }

    boolean has(Part part, String name) {
        return Files.exists(file(part, name));
    }

    void putCrops(Part part, String name, List<CropSample> samples) throws IOException {
        Shards.writeCrops(file(part, name), samples);
        writeSheet(name, samples.stream().map(CropSample::image).toList());
    }

    void putScenes(Part part, String name, List<SceneSample> samples) throws IOException {
        Shards.writeScenes(file(part, name), samples);
        writeSheet(name, samples.stream().map(SceneSample::image).toList());
    }

    List<CropSample> photos(Part part) throws IOException {
        List<CropSample> photos = new ArrayList<>();
        for (Path file : files(part, "photos-")) {
            photos.addAll(Shards.readCrops(file));
        }
        return photos;
    }

    void remove(String prefix) throws IOException {
        for (Part part : Part.values()) {
            for (Path file : files(part, prefix)) {
                Files.delete(file);
            }
        }
    }

    private List<Path> files(Part part, String prefix) {
        return Names.list(folderOf(part)).stream()
                .filter(file -> Names.stem(file).startsWith(prefix)
                        && Names.ending(file).equals("npy"))
                .toList();
    }

    private Path folderOf(Part part) {
        return folder.resolve(part.name().toLowerCase(Locale.ROOT));
    }

    private Path file(Part part, String name) {
        return folderOf(part).resolve(name + ".npy");
    }

    /** One for each source. */
    private void writeSheet(String name, List<Image> images) throws IOException {
        String source = name.substring(0, name.indexOf('-'));
        if (images.isEmpty() || !pictured.add(source)) {
            return;
        }
        int width = images.getFirst().width();
        int height = images.getFirst().height();
        int columns = SHEET_WIDTH / width;
        int count = Math.min(images.size(), columns * (SHEET_HEIGHT / height));
        Image sheet = Image.blank(SHEET_WIDTH, SHEET_HEIGHT, 1);
        for (int i = 0; i < count; i++) {
            for (int y = 0; y < height; y++) {
                int start = (i / columns * height + y) * SHEET_WIDTH + i % columns * width;
                System.arraycopy(
                        images.get(i * images.size() / count).pixels(), y * width, sheet.pixels(), start, width);
            }
        }
        Images.write(sheet, folder.resolve("sheets").resolve(source + ".png"));
    }
}

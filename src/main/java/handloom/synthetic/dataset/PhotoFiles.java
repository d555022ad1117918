package handloom.synthetic.dataset;

import handloom.BadInputException;
import handloom.formats.layouts.Media;
import handloom.formats.text.Names;
import handloom.image.Image;
import handloom.recording.Images;
import handloom.synthetic.dataset.Dataset.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Finds photos in folders and zip files, and adds them to a data set. */
public final class PhotoFiles {
    private static final int SHARD = 4000;
    private static final int MAX_ENTRY_BYTES = 64 << 20;

    private PhotoFiles() {}

    /** The images in a folder, or the one file. */
    public static List<Path> in(Path path) {
        if (!Files.exists(path)) {
            throw new BadInputException(path, "no such file or folder");
        }
        return nonEmpty(
                path,
                Files.isDirectory(path)
                        ? Names.list(path).stream().filter(Media::isImage).toList()
                        : List.of(path));
    }

    /** Labels what the data set does not have yet. */
    public static void add(Path source, PhotoLabeller labeller, Dataset dataset) throws IOException {
        if (!Files.isRegularFile(source) || !Names.ending(source).equals("zip")) {
            add(source, in(source), Images::read, labeller, dataset);
            return;
        }
        try (ZipFile zip = new ZipFile(source.toFile())) {
            List<? extends ZipEntry> entries = zip.stream()
                    .filter(entry ->
                            !entry.getName().startsWith("__MACOSX/") && Media.isImage(Path.of(plainName(entry))))
                    .sorted(Comparator.comparing(ZipEntry::getName, Names.NATURAL))
                    .toList();
            add(source, nonEmpty(source, entries), entry -> read(source, zip, entry), labeller, dataset);
        } catch (ZipException e) {
            throw new BadInputException(source, "is cut off, or not a zip file", e);
        }
    }

    private static <T> List<T> nonEmpty(Path source, List<T> photos) {
        if (photos.isEmpty()) {
            throw new BadInputException(source, "holds no images");
        }
        return photos;
    }

    private static <T> void add(
            Path source, List<T> photos, Function<T, Image> reader, PhotoLabeller labeller, Dataset dataset)
            throws IOException {
        for (int first = 0; first < photos.size(); first += SHARD) {
            List<T> some = photos.subList(first, Math.min(photos.size(), first + SHARD));
            String name = "photos-" + Dataset.tag(source) + "-" + first / SHARD + "-"
                    + Integer.toHexString(some.toString().hashCode());
            if (!dataset.has(Part.VALIDATION, name)) {
                List<CropSample> labelled = some.parallelStream()
                        .map(reader)
                        .flatMap(photo -> labeller.label(photo).stream())
                        .toList();
                dataset.remove(name.substring(0, name.lastIndexOf('-') + 1));
                for (Part part : Part.values()) {
                    dataset.putCrops(part, name, Dataset.share(part, labelled));
                }
                dataset.report(source + ": kept " + labelled.size() + " of " + some.size() + " photos");
            }
        }
    }

    /** Only an entry's ending is used, so its name cannot lead anywhere. */
    private static String plainName(ZipEntry entry) {
        return "photo" + entry.getName().replaceAll("(?s).*?(\\.[A-Za-z]{1,4})?\\z", "$1");
    }

    private static Image read(Path source, ZipFile zip, ZipEntry entry) {
        try (InputStream bytes = zip.getInputStream(entry)) {
            Path copy = Files.createTempFile("handloom", plainName(entry));
            try {
                return Images.read(Files.write(copy, bytes.readNBytes(MAX_ENTRY_BYTES)));
            } finally {
                Files.delete(copy);
            }
        } catch (BadInputException | IOException e) {
            throw new BadInputException(source, entry.getName() + " is damaged, or larger than 64 MB", e);
        }
    }
}

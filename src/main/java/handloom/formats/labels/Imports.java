package handloom.formats.labels;

import handloom.formats.Keypoints2d;
import handloom.formats.text.Names;
import handloom.formats.text.Tables;
import handloom.geometry.Box;
import handloom.hand.Side;
import handloom.recording.Recording;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads other tools' boxes. */
public final class Imports {
    private Imports() {}

    /**
     * Blocks. Nothing is returned unless the whole file fits the recording.
     *
     * @param from a file, or a folder as the matching export writes it
     * @param camera for a file that does not say which camera it labels
     * @param hand for boxes that do not say which hand they hold
     */
    public static Imported read(
            ImportFormat format, Path from, Recording recording, @Nullable String camera, @Nullable Side hand) {
        PictureFinder pictures = new PictureFinder(recording, camera);
        BoxCollector boxes = new BoxCollector(recording, hand);
        switch (format) {
            case COCO ->
                files(from, 2, file -> Names.ending(file).equals("json"))
                        .forEach(file -> CocoImport.read(file, pictures, boxes));
            case CVAT ->
                files(from, 2, file -> Names.ending(file).equals("xml"))
                        .forEach(file -> CvatImport.read(file, pictures, boxes));
            case MOT ->
                files(from, 3, file -> file.endsWith("gt.txt")).forEach(file -> MotImport.read(file, pictures, boxes));
            case BOXES ->
                Tables.read(
                        from,
                        LabelTables.BOX_COLUMNS,
                        row -> boxes.add(
                                new PictureFinder.Place(
                                        from, row.count("frame"), Keypoints2d.camera(row, recording.rig())),
                                row.choice("hand", Side.class),
                                new Box(row.number("x0"), row.number("y0"), row.number("x1"), row.number("y1"))));
        }
        return boxes.result(from);
    }

    private static List<Path> files(Path from, int depth, Predicate<Path> wanted) {
        if (!Files.isDirectory(from)) {
            return List.of(from);
        }
        return Names.list(from).stream()
                .flatMap(entry -> Files.isDirectory(entry)
                        ? (depth > 1 ? files(entry, depth - 1, wanted).stream() : Stream.empty())
                        : Stream.of(entry).filter(wanted))
                .toList();
    }
}

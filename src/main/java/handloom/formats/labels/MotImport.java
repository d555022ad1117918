package handloom.formats.labels;

import handloom.formats.text.Names;
import handloom.formats.text.Tables;
import handloom.formats.text.TextFiles;
import handloom.geometry.Box;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The boxes in a MOTChallenge table. Classes are named by the {@code labels.txt} beside it, as CVAT writes one. */
final class MotImport {
    private static final List<String> COLUMNS =
            List.of("frame", "id", "left", "top", "width", "height", "confidence", "class");

    private MotImport() {}

    static void read(Path file, PictureFinder pictures, BoxCollector boxes) {
        Path labels = file.resolveSibling("labels.txt");
        List<String> classes = Files.isRegularFile(labels)
                ? TextFiles.read(labels, 1)
                        .lines()
                        .filter(line -> !line.isBlank())
                        .toList()
                : List.of();
        int camera = pictures.camera(
                file,
                Names.stem(file),
                Names.folder(file),
                Names.folder(file.toAbsolutePath().resolveSibling(".").normalize()));
        Tables.readHeadless(file, COLUMNS, row -> {
            if (!row.lacks("confidence") && row.number("confidence") == 0) {
                return;
            }
            int number = classes.isEmpty() ? 0 : row.count("class");
            if (number > classes.size()) {
                throw row.problem("class", "is not in labels.txt");
            }
            double left = row.number("left") - 1;
            double top = row.number("top") - 1;
            boxes.add(
                    pictures.numbered(file, camera, row.count("frame") - 1L),
                    List.of(number == 0 ? "hand" : classes.get(number - 1)),
                    new BoxCollector.Foreign(
                            new Box(left, top, left + row.number("width"), top + row.number("height")), 0, 0));
        });
    }
}

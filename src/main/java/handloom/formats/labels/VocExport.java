package handloom.formats.labels;

import handloom.formats.text.XmlWriter;
import handloom.geometry.Box;
import handloom.hand.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Pascal VOC. Its boxes name their first and last pixel, counted from 1. */
final class VocExport {
    private VocExport() {}

    static void write(Selection selection, Path out) throws IOException {
        Set<Integer> validation = selection.validation(selection.options.split());
        Map<String, List<String>> sets = new TreeMap<>();
        selection.eachPicture(picture -> {
            selection.writeImage(picture, out.resolve("JPEGImages/" + picture.stem() + ".jpg"));
            annotation(picture, Selection.withFolder(out.resolve("Annotations/" + picture.stem() + ".xml")));
            String set = validation.isEmpty() ? "trainval" : validation.contains(picture.frame()) ? "val" : "train";
            sets.computeIfAbsent(set, _ -> new ArrayList<>()).add(picture.stem() + "\n");
        });
        for (Map.Entry<String, List<String>> set : sets.entrySet()) {
            Files.writeString(
                    Selection.withFolder(out.resolve("ImageSets/Main/" + set.getKey() + ".txt")),
                    String.join("", set.getValue()));
        }
        Files.writeString(
                out.resolve("labelmap.txt"),
                "background:0,0,0::\n"
                        + Arrays.stream(Side.values())
                                .map(side ->
                                        Mark.className(side) + (side == Side.LEFT ? ":128,0,0::\n" : ":0,128,0::\n"))
                                .collect(Collectors.joining()));
    }

    private static void annotation(Picture picture, Path file) throws IOException {
        try (XmlWriter xml = new XmlWriter(file)) {
            xml.open("annotation").leaf("folder", "JPEGImages").leaf("filename", picture.stem() + ".jpg");
            xml.open("size")
                    .leaf("width", picture.width())
                    .leaf("height", picture.height())
                    .leaf("depth", 3)
                    .end();
            xml.leaf("segmented", 0);
            for (Mark mark : picture.marks()) {
                Box box = mark.boxFromCorner();
                boolean truncated = box.x0() < 1
                        || box.y0() < 1
                        || box.x1() > picture.width() - 1
                        || box.y1() > picture.height() - 1;
                xml.open("object")
                        .leaf("name", Mark.className(mark.side()))
                        .leaf("pose", "Unspecified")
                        .leaf("truncated", truncated ? 1 : 0)
                        .leaf("difficult", 0);
                xml.open("bndbox")
                        .leaf("xmin", (int) box.x0() + 1)
                        .leaf("ymin", (int) box.y0() + 1)
                        .leaf("xmax", (int) Math.ceil(box.x1()))
                        .leaf("ymax", (int) Math.ceil(box.y1()))
                        .end()
                        .end();
            }
        }
    }
}

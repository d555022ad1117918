package handloom.formats.labels;

import handloom.formats.text.Documents;
import handloom.formats.text.Names;
import handloom.formats.text.Node;
import handloom.geometry.Box;
import handloom.geometry.Vec2;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The boxes in CVAT's XML. Of a track, only the key frames are taken: the rest are straight lines that nobody drew. */
final class CvatImport {
    private CvatImport() {}

    static void read(Path file, PictureFinder pictures, BoxCollector boxes) {
        Node root = Documents.xml(file);
        Node task = root.get("meta").any("task", "job");
        Node stated = root.get("meta").has("original_size")
                ? root.get("meta").get("original_size")
                : task.get("original_size");
        for (Node track : root.all("track")) {
            int camera = pictures.camera(
                    file, task.get("name").text(""), task.get("source").text(""), Names.stem(file), Names.folder(file));
            for (Node box : track.all("box")) {
                if (!box.get("outside").flag()
                        && (!box.has("keyframe") || box.get("keyframe").flag())) {
                    boxes.add(
                            pictures.numbered(file, camera, box.get("frame").integer()),
                            names(track, box),
                            foreign(box, stated));
                }
            }
        }
        for (Node image : root.all("image")) {
            for (Node box : image.all("box")) {
                boxes.add(pictures.named(file, image.get("name").text()), names(box, box), foreign(box, image));
            }
        }
    }

    private static List<String> names(Node labelled, Node box) {
        return Stream.concat(
                        Stream.of(labelled.get("label").text()),
                        box.all("attribute").stream()
                                .map(attribute ->
                                        attribute.get(Documents.XML_TEXT).text("")))
                .toList();
    }

    /** A turned box gives the upright one round it. */
    private static BoxCollector.Foreign foreign(Node box, Node image) {
        double[] corners = box.numbers("xtl", "ytl", "xbr", "ybr");
        Box drawn = new Box(corners[0], corners[1], corners[2], corners[3]);
        double angle = box.has("rotation") ? Math.toRadians(box.get("rotation").number()) : 0;
        double cos = Math.abs(Math.cos(angle));
        double sin = Math.abs(Math.sin(angle));
        Vec2 reach = new Vec2(cos * drawn.width() + sin * drawn.height(), sin * drawn.width() + cos * drawn.height())
                .times(0.5);
        double[] size = image.has("width") ? image.numbers("width", "height") : new double[2];
        return new BoxCollector.Foreign(
                Box.around(List.of(drawn.centre().minus(reach), drawn.centre().plus(reach))), size[0], size[1]);
    }
}

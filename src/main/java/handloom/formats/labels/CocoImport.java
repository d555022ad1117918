package handloom.formats.labels;

import handloom.formats.text.Documents;
import handloom.formats.text.Node;
import handloom.geometry.Box;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The boxes in a COCO file. */
final class CocoImport {
    private static final int MAX_MB = 512;

    private CocoImport() {}

    static void read(Path file, PictureFinder pictures, BoxCollector boxes) {
        Node root =
                Documents.json(file, MAX_MB, Set.of("keypoints", "segmentation", "num_keypoints", "area", "source"));
        Map<String, Node> images = byId(root.get("images"));
        Map<String, Node> categories = byId(root.get("categories"));
        for (Node annotation : root.get("annotations").items()) {
            if (annotation.get("iscrowd").flag()
                    || annotation.get("bbox").value().isEmpty()) {
                continue;
            }
            Node image = lookUp(images, annotation.get("image_id"));
            PictureFinder.Place place = image.has("frame") && image.has("camera")
                    ? new PictureFinder.Place(
                            file,
                            image.get("frame").integer(),
                            pictures.camera(file, image.get("camera").text()))
                    : pictures.named(file, image.get("file_name").text());
            double[] xywh = annotation.get("bbox").numbers(4);
            double[] size = image.has("width") ? image.numbers("width", "height") : new double[2];
            boxes.add(
                    place,
                    List.of(
                            lookUp(categories, annotation.get("category_id"))
                                    .get("name")
                                    .text(),
                            annotation
                                    .get("attributes")
                                    .any("side", "hand", "handedness")
                                    .text(annotation.get("hand_type").text(""))),
                    new BoxCollector.Foreign(
                            new Box(xywh[0], xywh[1], xywh[0] + xywh[2], xywh[1] + xywh[3]), size[0], size[1]));
        }
    }

    private static Map<String, Node> byId(Node list) {
        Map<String, Node> items = new HashMap<>();
        for (Node item : list.items()) {
            if (items.put(item.get("id").text(), item) != null) {
                throw item.problem("repeats an id");
            }
        }
        return items;
    }

    private static Node lookUp(Map<String, Node> items, Node id) {
        return Optional.ofNullable(items.get(id.text()))
                .orElseThrow(() -> id.problem("is " + id.text() + ", which the file does not list"));
    }
}

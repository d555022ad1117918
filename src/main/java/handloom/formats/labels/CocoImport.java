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
import org.jspecify.annotations.Nullable;

/** The boxes in a COCO file. It is read twice, as annotations may come before the images that they name. */
final class CocoImport {
    private static final int MAX_MB = 512;
    private static final Set<String> UNREAD = Set.of("keypoints", "segmentation", "num_keypoints", "area", "source");

    private final Path file;
    private final PictureFinder pictures;
    private final BoxCollector boxes;
    private final Map<String, Entry> images = new HashMap<>();
    private final Map<String, String> categories = new HashMap<>();

    /** Our own exports give an image's frame and camera; else the frame is null, and the name is that of its file. */
    private record Entry(@Nullable Integer frame, String name, double width, double height) {
        static Entry of(Node image) {
            boolean own = image.has("frame") && image.has("camera");
            double[] size = image.has("width") ? image.numbers("width", "height") : new double[2];
            return new Entry(
                    own ? image.get("frame").integer() : null,
                    image.get(own ? "camera" : "file_name").text(),
                    size[0],
                    size[1]);
        }
    }

    private CocoImport(Path file, PictureFinder pictures, BoxCollector boxes) {
        this.file = file;
        this.pictures = pictures;
        this.boxes = boxes;
    }

    static void read(Path file, PictureFinder pictures, BoxCollector boxes) {
        CocoImport coco = new CocoImport(file, pictures, boxes);
        Documents.jsonLists(
                file,
                MAX_MB,
                UNREAD,
                Map.of(
                        "images", image -> enter(coco.images, image, Entry.of(image)),
                        "categories",
                                category -> enter(
                                        coco.categories,
                                        category,
                                        category.get("name").text())));
        Documents.jsonLists(file, MAX_MB, UNREAD, Map.of("annotations", coco::add));
    }

    private void add(Node annotation) {
        if (annotation.get("iscrowd").flag() || annotation.get("bbox").value().isEmpty()) {
            return;
        }
        Entry image = lookUp(images, annotation.get("image_id"));
        Integer frame = image.frame();
        PictureFinder.Place place = frame == null
                ? pictures.named(file, image.name())
                : new PictureFinder.Place(file, frame, pictures.camera(file, image.name()));
        double[] xywh = annotation.get("bbox").numbers(4);
        boxes.add(
                place,
                List.of(
                        lookUp(categories, annotation.get("category_id")),
                        annotation
                                .get("attributes")
                                .any("side", "hand", "handedness")
                                .text(annotation.get("hand_type").text(""))),
                new BoxCollector.Foreign(
                        new Box(xywh[0], xywh[1], xywh[0] + xywh[2], xywh[1] + xywh[3]),
                        image.width(),
                        image.height()));
    }

    private static <T> void enter(Map<String, T> byId, Node item, T value) {
        if (byId.put(item.get("id").text(), value) != null) {
            throw item.problem("repeats an id");
        }
    }

    private static <T> T lookUp(Map<String, T> byId, Node id) {
        return Optional.ofNullable(byId.get(id.text()))
                .orElseThrow(() -> id.problem("is " + id.text() + ", which the file does not list"));
    }
}

package handloom.formats.labels;

import handloom.formats.text.Numbers;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Circle;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** COCO's keypoint JSON. Boxes are measured from the image's corner, and keypoints are pixel indices, as in COCO itself. */
final class CocoExport implements AutoCloseable {
    private final JsonGenerator json;
    private final List<Entry> images = new ArrayList<>();
    private int annotations;

    private record Entry(int frame, Camera camera, String fileName) {}

    /** With the keypoints of each of its marks, which take most of the time. */
    private record Annotated(Picture picture, List<List<Mark.Point>> points) {
        Annotated(Picture picture) {
            this(picture, picture.marks().stream().map(Mark::points).toList());
        }
    }

    /** Annotations are written as they come; only the short list of images waits for the end. */
    private CocoExport(Path file) throws IOException {
        json = new JsonFactory()
                .createGenerator(ObjectWriteContext.empty(), Files.newBufferedWriter(Selection.withFolder(file)));
        json.writeStartObject();
        json.writeObjectPropertyStart("info");
        json.writeStringProperty("description", "Hands labelled with Handloom");
        json.writeEndObject();
        json.writeArrayPropertyStart("licenses");
        json.writeEndArray();
        json.writeArrayPropertyStart("categories");
        for (Side side : Side.values()) {
            category(side);
        }
        json.writeEndArray();
        json.writeArrayPropertyStart("annotations");
    }

    static void write(Selection selection, Path out, boolean folder) throws IOException {
        ExportOptions options = selection.options;
        Set<Integer> validation = selection.validation(options.split());
        String rest = options.split() == ExportOptions.Split.NONE ? "default" : "train";
        Function<String, Path> file =
                subset -> folder ? out.resolve("annotations/person_keypoints_" + subset + ".json") : out;
        try (CocoExport main = new CocoExport(file.apply(rest));
                CocoExport aside = validation.isEmpty() ? null : new CocoExport(file.apply("val"))) {
            selection.each(
                    moment -> selection.pictures(moment).stream()
                            .map(Annotated::new)
                            .toList(),
                    annotated -> {
                        Picture picture = annotated.picture();
                        boolean setAside = validation.contains(picture.frame());
                        String name = picture.stem() + ".jpg";
                        Path original = selection.recording.imageFile(picture.frame(), picture.index());
                        if (options.images()) {
                            selection.writeImage(
                                    picture,
                                    out.resolve("images")
                                            .resolve(setAside ? "val" : rest)
                                            .resolve(name));
                        } else if (original != null && selection.rig.size() == 1) {
                            name = String.valueOf(original.getFileName());
                        }
                        (aside != null && setAside ? aside : main).add(annotated, name);
                    });
        }
    }

    private void category(Side side) {
        json.writeStartObject();
        json.writeNumberProperty("id", side.ordinal() + 1);
        json.writeStringProperty("name", Mark.className(side));
        json.writeStringProperty("supercategory", "hand");
        json.writeName("keypoints");
        json.writeArray(
                Arrays.stream(Keypoint.values()).map(Keypoint::label).toArray(String[]::new), 0, Keypoint.ESTIMATED);
        json.writeArrayPropertyStart("skeleton");
        for (int k = 1; k < Keypoint.ESTIMATED; k++) {
            json.writeArray(new int[] {Keypoint.parent(k) + 1, k + 1}, 0, 2);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void add(Annotated annotated, String fileName) {
        Picture picture = annotated.picture();
        Iterator<List<Mark.Point>> pointsOfMarks = annotated.points().iterator();
        images.add(new Entry(picture.frame(), picture.camera(), fileName));
        for (Mark mark : picture.marks()) {
            Box box = mark.boxFromCorner();
            json.writeStartObject();
            json.writeNumberProperty("id", ++annotations);
            json.writeNumberProperty("image_id", images.size());
            json.writeNumberProperty("category_id", mark.side().ordinal() + 1);
            json.writeNumberProperty("iscrowd", 0);
            numbers("bbox", box.x0(), box.y0(), box.width(), box.height());
            json.writeName("area");
            json.writeNumber(Numbers.fixed(box.area(), 2));
            numbers("segmentation");
            Circle circle = mark.circle();
            if (circle != null) {
                numbers("circle", circle.centre().x() + 0.5, circle.centre().y() + 0.5, circle.radius());
            }
            List<Mark.Point> points = pointsOfMarks.next();
            json.writeArrayPropertyStart("keypoints");
            for (Mark.Point point : points) {
                json.writeNumber(Numbers.fixed(point.pixel().x(), 2));
                json.writeNumber(Numbers.fixed(point.pixel().y(), 2));
                json.writeNumber(point.visibility());
            }
            json.writeEndArray();
            json.writeNumberProperty(
                    "num_keypoints",
                    points.stream().filter(point -> point.visibility() > 0).count());
            json.writeStringProperty("source", mark.source().label());
            json.writeEndObject();
        }
    }

    private void numbers(String name, double... values) {
        json.writeArrayPropertyStart(name);
        for (double value : values) {
            json.writeNumber(Numbers.fixed(value, 2));
        }
        json.writeEndArray();
    }

    @Override
    public void close() {
        try (JsonGenerator closing = json) {
            closing.writeEndArray();
            closing.writeArrayPropertyStart("images");
            for (int i = 0; i < images.size(); i++) {
                Entry image = images.get(i);
                closing.writeStartObject();
                closing.writeNumberProperty("id", i + 1);
                closing.writeStringProperty("file_name", image.fileName());
                closing.writeNumberProperty("width", image.camera().intrinsics().width());
                closing.writeNumberProperty(
                        "height", image.camera().intrinsics().height());
                closing.writeNumberProperty("frame", image.frame());
                closing.writeStringProperty("camera", image.camera().name());
                closing.writeEndObject();
            }
            closing.writeEndArray();
            closing.writeEndObject();
        }
    }
}

package handloom.formats.labels;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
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
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** COCO's keypoint JSON. Boxes are measured from the image's corner, and keypoints are pixel indices, as in COCO itself. */
final class CocoExport implements AutoCloseable {
    private final JsonGenerator json;
    private final List<Entry> images = new ArrayList<>();
    private int annotations;

    private record Entry(int frame, Camera camera, String fileName) {}

    /** Annotations are written as they come; only the short list of images waits for the end. */
    private CocoExport(Path file) throws IOException {
        json = new JsonFactory().createGenerator(Files.newBufferedWriter(Selection.withFolder(file)));
        json.writeStartObject();
        json.writeObjectFieldStart("info");
        json.writeStringField("description", "Hands labelled with Handloom");
        json.writeEndObject();
        json.writeArrayFieldStart("licenses");
        json.writeEndArray();
        json.writeArrayFieldStart("categories");
        for (Side side : Side.values()) {
            category(side);
        }
        json.writeEndArray();
        json.writeArrayFieldStart("annotations");
    }

    static void write(Selection selection, Path out, boolean folder) throws IOException {
        ExportOptions options = selection.options;
        Set<Integer> validation = selection.validation(options.split());
        String rest = options.split() == ExportOptions.Split.NONE ? "default" : "train";
        Function<String, Path> file =
                subset -> folder ? out.resolve("annotations/person_keypoints_" + subset + ".json") : out;
        try (CocoExport main = new CocoExport(file.apply(rest));
                CocoExport aside = validation.isEmpty() ? null : new CocoExport(file.apply("val"))) {
            selection.eachPicture(picture -> {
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
                (aside != null && setAside ? aside : main).add(picture, name);
            });
        }
    }

    private void category(Side side) throws IOException {
        json.writeStartObject();
        json.writeNumberField("id", side.ordinal() + 1);
        json.writeStringField("name", Mark.className(side));
        json.writeStringField("supercategory", "hand");
        json.writeFieldName("keypoints");
        json.writeArray(
                Arrays.stream(Keypoint.values()).map(Keypoint::label).toArray(String[]::new), 0, Keypoint.ESTIMATED);
        json.writeArrayFieldStart("skeleton");
        for (int k = 1; k < Keypoint.ESTIMATED; k++) {
            json.writeArray(new int[] {Keypoint.parent(k) + 1, k + 1}, 0, 2);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void add(Picture picture, String fileName) throws IOException {
        images.add(new Entry(picture.frame(), picture.camera(), fileName));
        for (Mark mark : picture.marks()) {
            Box box = mark.boxFromCorner();
            json.writeStartObject();
            json.writeNumberField("id", ++annotations);
            json.writeNumberField("image_id", images.size());
            json.writeNumberField("category_id", mark.side().ordinal() + 1);
            json.writeNumberField("iscrowd", 0);
            numbers("bbox", box.x0(), box.y0(), box.width(), box.height());
            json.writeFieldName("area");
            json.writeNumber(Numbers.fixed(box.area(), 2));
            numbers("segmentation");
            Circle circle = mark.circle();
            if (circle != null) {
                numbers("circle", circle.centre().x() + 0.5, circle.centre().y() + 0.5, circle.radius());
            }
            List<Mark.Point> points = mark.points();
            json.writeArrayFieldStart("keypoints");
            for (Mark.Point point : points) {
                json.writeNumber(Numbers.fixed(point.pixel().x(), 2));
                json.writeNumber(Numbers.fixed(point.pixel().y(), 2));
                json.writeNumber(point.visibility());
            }
            json.writeEndArray();
            json.writeNumberField(
                    "num_keypoints",
                    points.stream().filter(point -> point.visibility() > 0).count());
            json.writeStringField("source", mark.source().label());
            json.writeEndObject();
        }
    }

    private void numbers(String name, double... values) throws IOException {
        json.writeArrayFieldStart(name);
        for (double value : values) {
            json.writeNumber(Numbers.fixed(value, 2));
        }
        json.writeEndArray();
    }

    @Override
    public void close() throws IOException {
        try (JsonGenerator closing = json) {
            closing.writeEndArray();
            closing.writeArrayFieldStart("images");
            for (int i = 0; i < images.size(); i++) {
                Entry image = images.get(i);
                closing.writeStartObject();
                closing.writeNumberField("id", i + 1);
                closing.writeStringField("file_name", image.fileName());
                closing.writeNumberField("width", image.camera().intrinsics().width());
                closing.writeNumberField("height", image.camera().intrinsics().height());
                closing.writeNumberField("frame", image.frame());
                closing.writeStringField("camera", image.camera().name());
                closing.writeEndObject();
            }
            closing.writeEndArray();
            closing.writeEndObject();
        }
    }
}

package handloom.formats.labels;

import handloom.formats.text.Numbers;
import handloom.formats.text.XmlWriter;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.hand.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** "CVAT for video 1.1": a file for each camera, with a track for each hand. */
final class CvatExport {
    private CvatExport() {}

    private record Shape(int frame, int picture, Box box) {}

    private record Track(int camera, Side side) {}

    static void write(Selection selection, Path out) throws IOException {
        Map<Track, List<Shape>> tracks = new HashMap<>();
        selection.eachPicture(picture -> picture.marks()
                .forEach(mark -> tracks.computeIfAbsent(new Track(picture.index(), mark.side()), _ -> new ArrayList<>())
                        .add(new Shape(picture.frame(), picture.number(), mark.boxFromCorner()))));
        for (int camera : selection.cameras) {
            int count = selection.pictureCount(camera);
            try (XmlWriter xml = new XmlWriter(out.resolve(selection.fileName(camera) + ".xml"))) {
                xml.open("annotations").leaf("version", "1.1");
                meta(xml, selection.rig.cameras().get(camera), count);
                for (Side side : Side.values()) {
                    List<Shape> shapes = tracks.get(new Track(camera, side));
                    if (shapes != null) {
                        xml.open("track", "id", side.ordinal(), "label", Mark.className(side), "source", "semi-auto");
                        boxes(xml, shapes, selection.options.stride(), count);
                        xml.end();
                    }
                }
            }
        }
    }

    private static void meta(XmlWriter xml, Camera camera, int count) throws IOException {
        xml.open("meta")
                .open("task")
                .leaf("name", camera.name())
                .leaf("size", count)
                .leaf("mode", "interpolation");
        xml.leaf("start_frame", 0).leaf("stop_frame", count - 1).open("labels");
        for (Side side : Side.values()) {
            xml.open("label")
                    .leaf("name", Mark.className(side))
                    .leaf("type", "rectangle")
                    .open("attributes")
                    .end()
                    .end();
        }
        xml.end()
                .open("original_size")
                .leaf("width", camera.intrinsics().width())
                .leaf("height", camera.intrinsics().height());
        xml.end().end().end();
    }

    /** CVAT fills the frames between key frames, so a hand that goes away needs a shape marked as outside. */
    private static void boxes(XmlWriter xml, List<Shape> shapes, int stride, int count) throws IOException {
        for (int i = 0; i < shapes.size(); i++) {
            Shape shape = shapes.get(i);
            Shape next = i + 1 < shapes.size() ? shapes.get(i + 1) : null;
            box(xml, shape.picture(), shape.box(), 0);
            boolean goesAway = next == null || next.frame() - shape.frame() > stride;
            if (goesAway && shape.picture() + 1 < (next == null ? count : next.picture())) {
                box(xml, shape.picture() + 1, shape.box(), 1);
            }
        }
    }

    private static void box(XmlWriter xml, int picture, Box box, int outside) throws IOException {
        xml.open(
                        "box",
                        "frame",
                        picture,
                        "keyframe",
                        1,
                        "outside",
                        outside,
                        "occluded",
                        0,
                        "xtl",
                        Numbers.fixed(box.x0(), 2),
                        "ytl",
                        Numbers.fixed(box.y0(), 2),
                        "xbr",
                        Numbers.fixed(box.x1(), 2),
                        "ybr",
                        Numbers.fixed(box.y1(), 2),
                        "z_order",
                        0)
                .end();
    }
}

package handloom.evaluation;

import handloom.formats.text.Numbers;
import handloom.geometry.Vec2;
import java.util.List;
import java.util.stream.Collectors;

/** The pieces of a page that need no outside file. */
final class Html {
    private Html() {}

    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    /** The data of an SVG path through points. */
    static String path(List<Vec2> points) {
        return points.stream()
                .map(point -> Numbers.fixed(point.x(), 1) + "," + Numbers.fixed(point.y(), 1))
                .collect(Collectors.joining("L", "M", ""));
    }
}

package handloom.evaluation;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import java.util.List;
import java.util.stream.IntStream;

/** A plot in SVG, with both axes from zero. */
final class LinePlot {
    private static final int WIDTH = 560;
    private static final int HEIGHT = 300;
    private static final Box AREA = new Box(48, 34, WIDTH - 20, HEIGHT - 40);

    private final StringBuilder svg = new StringBuilder();
    private final double xLimit;
    private final double yLimit;
    private int series;

    LinePlot(String xName, double xLimit, String yName, double yLimit) {
        this.xLimit = xLimit;
        double yStep = tickStep(yLimit);
        this.yLimit = Math.ceil(yLimit / yStep) * yStep;
        for (double x = 0; x <= xLimit; x += tickStep(xLimit)) {
            line("grid", List.of(new Vec2(x, 0), new Vec2(x, this.yLimit)));
            text("middle", place(new Vec2(x, 0)).plus(new Vec2(0, 16)), "" + Math.round(x));
        }
        for (double y = 0; y <= this.yLimit; y += yStep) {
            line("grid", List.of(new Vec2(0, y), new Vec2(xLimit, y)));
            text("end", place(new Vec2(0, y)).plus(new Vec2(-6, 4)), "" + Math.round(y));
        }
        text("middle", new Vec2(AREA.centre().x(), HEIGHT - 4), xName);
        text("start", new Vec2(4, 16), yName);
    }

    /** 1, 2 or 5 times a power of ten, for up to eight ticks. */
    private static double tickStep(double limit) {
        double power = Math.pow(10, Math.max(0, Math.floor(Math.log10(limit / 8))));
        return power
                * IntStream.of(1, 2, 5)
                        .filter(factor -> factor * power * 8 >= limit)
                        .findFirst()
                        .orElse(10);
    }

    /** One curve, which may be in several pieces. */
    void add(String name, List<List<Vec2>> pieces) {
        String style = "series" + series;
        pieces.forEach(piece -> line(style, piece));
        text("end " + style, new Vec2(AREA.x1() - 90 * series++, 16), name);
    }

    String svg() {
        return "<svg class=\"plot\" viewBox=\"0 0 " + WIDTH + " " + HEIGHT + "\">" + svg + "</svg>\n";
    }

    private void line(String style, List<Vec2> points) {
        svg.append("<path class=\"" + style + "\" d=\""
                + Html.path(points.stream().map(this::place).toList()) + "h0\"/>");
    }

    private void text(String style, Vec2 at, String text) {
        svg.append("<text class=\"" + style + "\" x=\"" + Math.round(at.x()) + "\" y=\"" + Math.round(at.y()) + "\">"
                + Html.escape(text) + "</text>");
    }

    private Vec2 place(Vec2 point) {
        return new Vec2(AREA.x0() + AREA.width() * point.x() / xLimit, AREA.y1() - AREA.height() * point.y() / yLimit);
    }
}

package handloom.ui.common;

import handloom.evaluation.Table;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.TextAlignment;

/** A few short lines over x = 0, 1, 2 and so on, with a legend. */
public final class Chart extends CanvasPane {
    private static final Font BOLD = Font.font(null, FontWeight.BOLD, 12);
    private static final double LEFT = 40;
    private static final double TOP = 24;
    private static final double FOOT = 16;
    private static final double LEGEND_WIDTH = 150;

    private final String title;
    private final List<Line> lines;
    private final boolean energies;

    /** One value for each x. */
    public record Line(String name, Color colour, List<Double> values) {}

    /** @param energies true for a logarithmic scale and each last value in the legend; false for shares from 0 to 1 */
    public Chart(String title, List<Line> lines, boolean energies) {
        this.title = title;
        this.lines = lines;
        this.energies = energies;
        setMinHeight(124);
        setPrefWidth(0);
    }

    /** Writes the heading of a canvas. */
    public static void title(GraphicsContext graphics, String text, Color colour) {
        graphics.save();
        graphics.setFont(BOLD);
        graphics.setFill(colour);
        graphics.setTextBaseline(VPos.TOP);
        graphics.fillText(text, 0, 0);
        graphics.restore();
    }

    @Override
    protected void paint(GraphicsContext graphics) {
        title(graphics, title, ink(1));
        double largest = lines.stream().flatMap(line -> line.values.stream()).reduce(1.0, Math::max);
        double top = energies ? Math.ceil(Math.log10(largest + 1)) : 1;
        double bottom = energies ? -1 : 0;
        double width = getWidth() - LEFT - LEGEND_WIDTH;
        double height = getHeight() - TOP - FOOT;
        DoubleUnaryOperator y = level -> TOP + height * (top - Math.max(bottom, level)) / (top - bottom);
        int last = Math.max(
                1, lines.stream().mapToInt(line -> line.values.size() - 1).max().orElse(1));
        graphics.setTextBaseline(VPos.CENTER);
        graphics.setTextAlign(TextAlignment.RIGHT);
        for (double level = bottom; level <= top; level += energies ? 1 : 0.5) {
            graphics.setFill(ink(0.14));
            graphics.fillRect(LEFT, Math.floor(y.applyAsDouble(level)), width, 1);
            graphics.setFill(ink(0.6));
            graphics.fillText(
                    Table.number(energies ? Math.pow(10, level) : level, 1).replace(".0", ""),
                    LEFT - 5,
                    y.applyAsDouble(level));
        }
        graphics.setTextAlign(TextAlignment.CENTER);
        for (int x = 0; x <= last; x += last > 20 ? 10 : 1) {
            graphics.fillText(Integer.toString(x), LEFT + width * x / last, getHeight() - 6);
        }
        graphics.setTextAlign(TextAlignment.LEFT);
        graphics.setLineWidth(1.5);
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            int count = line.values.size();
            graphics.setStroke(line.colour);
            graphics.setFill(line.colour);
            graphics.strokePolyline(
                    IntStream.range(0, count)
                            .mapToDouble(x -> LEFT + width * x / last)
                            .toArray(),
                    line.values.stream()
                            .mapToDouble(value -> y.applyAsDouble(energies ? Math.log10(value) : value))
                            .toArray(),
                    count);
            graphics.fillText(
                    line.name + (energies ? " " + Table.number(line.values.get(count - 1), 1) : ""),
                    LEFT + width + 14,
                    TOP + 6 + 16.0 * i);
        }
    }
}

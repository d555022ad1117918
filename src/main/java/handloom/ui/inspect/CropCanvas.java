package handloom.ui.inspect;

import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.tracking.Inspection;
import handloom.tracking.Inspection.Look;
import handloom.tracking.TrackedHand;
import handloom.ui.common.CanvasPane;
import handloom.ui.common.LineColours;
import handloom.ui.common.Palette;
import handloom.ui.common.Picture;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.BooleanProperty;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.TextAlignment;
import org.jspecify.annotations.Nullable;

/** A crop as the network got it, under the keypoints that were predicted, observed and fitted. */
final class CropCanvas extends CanvasPane {
    private static final double SMALL_POINTS = 120;
    private static final double LARGE_POINTS = 246;

    private final Inspection inspection;
    private final Side side;
    private final Options options;
    private final Picture.Texture input = new Picture.Texture();
    private final Picture.Texture heat = new Picture.Texture();
    private final InvalidationListener restyle = _ -> restyle();
    private @Nullable Look look;

    /** What is drawn, and how large. */
    record Options(
            BooleanProperty predicted,
            BooleanProperty observed,
            BooleanProperty fitted,
            BooleanProperty heatmap,
            BooleanProperty large) {}

    CropCanvas(Inspection inspection, Side side, Options options) {
        this.inspection = inspection;
        this.side = side;
        this.options = options;
        getStyleClass().add("crop");
        // Weakly, since the options outlive the crops of each frame.
        Stream.of(options.predicted, options.observed, options.fitted, options.heatmap, options.large)
                .forEach(option -> option.addListener(new WeakInvalidationListener(restyle)));
        restyle();
    }

    void show(Look next) {
        look = next;
        repaint();
    }

    private void restyle() {
        double size = options.large.get() ? LARGE_POINTS : SMALL_POINTS;
        setPrefSize(size, size);
        repaint();
    }

    @Override
    protected void paint(GraphicsContext graphics) {
        Look shown = look;
        if (shown == null) {
            graphics.setFill(Color.GRAY);
            graphics.setTextAlign(TextAlignment.CENTER);
            graphics.fillText("no crop", getWidth() / 2, getHeight() / 2);
            return;
        }
        graphics.drawImage(input.of(Picture.of(shown.input(), false)), 0, 0, getWidth(), getHeight());
        if (options.heatmap.get() && shown.heatmap() != null) {
            graphics.setGlobalAlpha(0.75);
            graphics.drawImage(heat.of(Picture.of(shown.heatmap(), false)), 0, 0, getWidth(), getHeight());
            graphics.setGlobalAlpha(1);
        }
        Hand predicted = inspection.predicted();
        if (options.predicted.get() && predicted != null) {
            bones(graphics, projected(shown, predicted), LineColours.ALTERNATIVE);
        }
        List<Vec2> observed =
                onCanvas(shown, Stream.of(shown.observation().estimate().positions()));
        TrackedHand result = inspection.result();
        if (options.fitted.get() && result != null) {
            List<Vec2> fitted = projected(shown, result.hand());
            bones(graphics, fitted, Palette.of(side));
            if (options.observed.get()) {
                graphics.setStroke(Palette.DOUBTFUL);
                IntStream.range(0, observed.size()).forEach(k -> line(graphics, observed.get(k), fitted.get(k)));
            }
        }
        if (options.observed.get()) {
            double radius = options.large.get() ? 2 : 1.3;
            dots(graphics, observed, Color.BLACK, radius + 0.9);
            dots(graphics, observed, Color.WHITE, radius);
        }
    }

    private static void dots(GraphicsContext graphics, List<Vec2> points, Color colour, double radius) {
        graphics.setFill(colour);
        points.forEach(point -> graphics.fillOval(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius));
    }

    private List<Vec2> projected(Look shown, Hand hand) {
        return onCanvas(
                shown, Stream.of(hand.keypoints()).map(shown.observation().crop()::project));
    }

    private List<Vec2> onCanvas(Look shown, Stream<Vec2> inCrop) {
        return inCrop.map(point -> shown.inInput(point).times(getWidth())).toList();
    }

    private static void bones(GraphicsContext graphics, List<Vec2> points, Color colour) {
        graphics.setStroke(colour);
        IntStream.range(1, Keypoint.ESTIMATED)
                .forEach(k -> line(graphics, points.get(Keypoint.parent(k)), points.get(k)));
    }

    private static void line(GraphicsContext graphics, Vec2 from, Vec2 to) {
        graphics.strokeLine(from.x(), from.y(), to.x(), to.y());
    }
}

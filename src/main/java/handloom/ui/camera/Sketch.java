package handloom.ui.camera;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.ui.common.CanvasPane;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;
import org.jspecify.annotations.Nullable;

/** Draws in one view. Places are image pixels; widths are screen points, so they hold at any zoom. */
public record Sketch(int camera, GraphicsContext graphics, Framing.Placement placement) {
    public static final double TAG_HEIGHT = 15;

    public void pen(Color colour, double width, double... dashes) {
        graphics.setStroke(colour);
        graphics.setFill(colour);
        graphics.setLineWidth(width);
        graphics.setLineDashes(dashes);
        graphics.setLineCap(dashes.length == 0 ? StrokeLineCap.ROUND : StrokeLineCap.BUTT);
    }

    /** Draws nothing where an end is missing. */
    public void line(@Nullable Vec2 from, @Nullable Vec2 to) {
        if (from != null && to != null) {
            Vec2 start = placement.toScreen(from);
            Vec2 end = placement.toScreen(to);
            graphics.strokeLine(start.x(), start.y(), end.x(), end.y());
        }
    }

    public void dot(Vec2 pixel, double radius) {
        Vec2 point = placement.toScreen(pixel);
        graphics.fillOval(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius);
    }

    public void ring(Vec2 pixel, double radius) {
        Vec2 point = placement.toScreen(pixel);
        graphics.strokeOval(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius);
    }

    public void box(Box box) {
        Box shown = placement.toScreen(box);
        graphics.strokeRect(shown.x0(), shown.y0(), shown.width(), shown.height());
    }

    /** A filled label whose lower left corner is a point of the viewport; it is kept inside the viewport. */
    public void tag(Vec2 point, String text, Color background, Color foreground) {
        double width = CanvasPane.widthOf(graphics, text) + 8;
        double x = Math.max(0, Math.min(point.x(), 2 * placement.middle().x() - width));
        double y = Math.max(0, Math.min(point.y(), 2 * placement.middle().y()) - TAG_HEIGHT);
        graphics.setFill(background);
        graphics.fillRoundRect(x, y, width, TAG_HEIGHT, 4, 4);
        graphics.setFill(foreground);
        graphics.setTextBaseline(VPos.CENTER);
        CanvasPane.write(graphics, text, x + 4, y + TAG_HEIGHT / 2);
    }

    /** Stretches an image over the whole of the camera's. */
    public void cover(javafx.scene.image.Image image) {
        Framing framing = placement.framing();
        Vec2 corner = placement.toScreen(new Vec2(-0.5, -0.5));
        double scale = placement.pointsPerPixel();
        graphics.save();
        graphics.translate(corner.x(), corner.y());
        graphics.rotate(90.0 * framing.quarterTurns());
        graphics.drawImage(image, 0, 0, framing.imageWidth() * scale, framing.imageHeight() * scale);
        graphics.restore();
    }
}

package handloom.ui.common;

import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.beans.Observable;
import javafx.css.CssMetaData;
import javafx.css.SimpleStyleableObjectProperty;
import javafx.css.Styleable;
import javafx.css.StyleablePropertyFactory;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.scene.text.TextAlignment;

/** A resizable canvas that paints at most once a pulse, however often it is asked to. */
public abstract class CanvasPane extends Region {
    protected static final Font SMALL = Font.font(11);

    private static final StyleablePropertyFactory<CanvasPane> STYLES =
            new StyleablePropertyFactory<>(Region.getClassCssMetaData());
    private static final CssMetaData<CanvasPane, Color> INK =
            STYLES.createColorCssMetaData("-ink", pane -> pane.ink, Color.GRAY);

    private final SimpleStyleableObjectProperty<Color> ink = new SimpleStyleableObjectProperty<>(INK, Color.GRAY);
    private final Canvas canvas = new Canvas();
    private final AnimationTimer nextPulse = new AnimationTimer() {
        @Override
        public void handle(long now) {
            paintNow();
        }
    };

    protected CanvasPane() {
        getStyleClass().add("canvas-pane");
        canvas.setManaged(false);
        getChildren().add(canvas);
        repaintOn(ink);
    }

    /** Draws everything, on a cleared canvas of this pane's size. */
    protected abstract void paint(GraphicsContext graphics);

    /** The theme's colour for text and lines. */
    protected final Color ink(double opacity) {
        return Palette.faded(ink.get(), opacity);
    }

    /** Fills text so that it reads forwards, even in a pane that is shown mirrored. */
    public static void write(GraphicsContext graphics, String text, double x, double y) {
        graphics.save();
        graphics.translate(x, y);
        if (graphics.getCanvas().getParent().getScaleX() < 0) {
            graphics.scale(-1, 1);
            graphics.setTextAlign(TextAlignment.RIGHT);
        }
        graphics.fillText(text, 0, 0);
        graphics.restore();
    }

    /** In the font that is set. */
    public static double widthOf(GraphicsContext graphics, String words) {
        Text text = new Text(words);
        text.setFont(graphics.getFont());
        return text.getLayoutBounds().getWidth();
    }

    public final void repaint() {
        nextPulse.start();
    }

    /** Repaints whenever one of these changes. */
    public final void repaintOn(Observable... sources) {
        Changes.on(this::repaint, sources);
    }

    @Override
    protected void layoutChildren() {
        if (canvas.getWidth() != getWidth() || canvas.getHeight() != getHeight()) {
            canvas.setWidth(getWidth());
            canvas.setHeight(getHeight());
            paintNow();
        }
    }

    @Override
    public List<CssMetaData<? extends Styleable, ?>> getCssMetaData() {
        return STYLES.getCssMetaData();
    }

    private void paintNow() {
        nextPulse.stop();
        if (getWidth() > 0 && getHeight() > 0) {
            GraphicsContext graphics = canvas.getGraphicsContext2D();
            graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
            graphics.save();
            graphics.setFont(SMALL);
            paint(graphics);
            graphics.restore();
        }
    }
}

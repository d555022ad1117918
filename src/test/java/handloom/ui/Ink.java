package handloom.ui;

import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;

/** Finds colours in what a pane has drawn. */
final class Ink {
    private Ink() {}

    /** Whether the pane's canvas has the hue of a colour; the skins of the 3D pane are not on it. For the JavaFX thread. */
    static boolean has(Node pane, Color colour) {
        WritableImage image = pane.lookup("Canvas").snapshot(null, null);
        int width = (int) image.getWidth();
        return IntStream.range(0, width * (int) image.getHeight())
                .mapToObj(pixel -> image.getPixelReader().getColor(pixel % width, pixel / width))
                .anyMatch(found -> found.getSaturation() > 0.25
                        && found.getBrightness() > 0.5
                        && Math.abs(found.getHue() - colour.getHue()) < 4);
    }

    static void await(Desk desk, String query, Color colour, boolean present) {
        Node pane = desk.node(query, Node.class);
        Desk.await(colour + (present ? " in " : " to leave ") + query, () -> has(pane, colour) == present);
    }
}

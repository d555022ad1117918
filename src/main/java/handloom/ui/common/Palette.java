package handloom.ui.common;

import handloom.hand.Side;
import handloom.render.HandColours;
import javafx.scene.paint.Color;

/** The colours that mean something. They are Okabe and Ito's, which stay apart under colour blindness. */
public final class Palette {
    public static final Color DOUBTFUL = Color.web("#e858a8");
    public static final Color APPROVED = Color.web("#14b887");

    /** Behind pictures, in either theme. */
    public static final Color BACKDROP = Color.web("#0b0d11");

    /** Under thin lines, so that they show on skin and on white. */
    public static final Color HALO = faded(BACKDROP, 0.5);

    private static final Color LEFT = Color.web(HandColours.web(Side.LEFT));
    private static final Color RIGHT = Color.web(HandColours.web(Side.RIGHT));

    private Palette() {}

    public static Color of(Side side) {
        return side == Side.LEFT ? LEFT : RIGHT;
    }

    public static int argb(Color colour) {
        return (int) (255 * colour.getOpacity()) << 24
                | (int) (255 * colour.getRed()) << 16
                | (int) (255 * colour.getGreen()) << 8
                | (int) (255 * colour.getBlue());
    }

    public static Color faded(Color colour, double opacity) {
        return colour.deriveColor(0, 1, 1, opacity);
    }

    /** The same colours under the names that the stylesheet uses. */
    static String asStyle() {
        return "-color-left: %s; -color-right: %s; -color-doubtful: %s; -color-approved: %s; -color-backdrop: %s;"
                .formatted(LEFT, RIGHT, DOUBTFUL, APPROVED, BACKDROP)
                .replace("0x", "#");
    }
}

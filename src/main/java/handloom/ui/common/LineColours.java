package handloom.ui.common;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.paint.Color;

/** Colours for lines that are not a hand's own. They show on both themes. */
public final class LineColours {
    public static final Color TRUTH = Color.web("#2fd06a");

    /** A predicted hand, or that of another run. */
    public static final Color ALTERNATIVE = Color.web("#b77cff");

    private static final List<Color> SERIES = Stream.of(
                    "#4c8dff", "#ee6677", "#1fb8b0", "#9aa0aa", "#c9b520", "#d070d0", "#b0703c", "#7fae3c")
            .map(Color::web)
            .toList();

    private LineColours() {}

    /** Of a camera or a term, by its position. */
    public static Color of(int index) {
        return SERIES.get(index % SERIES.size());
    }
}

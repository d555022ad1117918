package handloom.ui.scene;

import handloom.geometry.Vec3;
import handloom.hand.Hand;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** What the 3D pane draws, in world millimetres. Lines and captions pass behind hands. */
public record Figures(List<Skin> skins, List<Line> lines, List<Caption> captions) {
    /** A skinned hand. */
    public record Skin(Hand hand, Color colour) {}

    /** A thin line; with no colour, in the theme's ink. */
    public record Line(Vec3 from, Vec3 to, @Nullable Color colour, double opacity) {}

    /** A few words at a point. */
    public record Caption(Vec3 point, String text) {}

    Figures() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
}

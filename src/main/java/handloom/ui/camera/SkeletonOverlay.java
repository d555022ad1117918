package handloom.ui.camera;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.ui.common.HandsInRig;
import handloom.ui.common.Palette;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Bones and keypoints, finer on a small hand so that they don't hide it. */
public final class SkeletonOverlay implements Overlay {
    private final ObservableValue<HandsInRig> hands;
    private final DisplayOptions options;

    public SkeletonOverlay(ObservableValue<HandsInRig> hands, DisplayOptions options) {
        this.hands = hands;
        this.options = options;
    }

    @Override
    public void paint(Sketch sketch) {
        if (!options.shows(options.skeletons())) {
            return;
        }
        for (Hand hand : hands.getValue().shownIn(sketch.camera())) {
            @Nullable Vec2[] pixels = hands.getValue().pixels(hand, sketch.camera());
            List<Vec2> seen = Stream.of(pixels).filter(Objects::nonNull).toList();
            double size =
                    Math.sqrt(Box.around(seen).area()) * sketch.placement().pointsPerPixel();
            double width = Math.clamp(size / 70, 1, 2);
            Color colour = Palette.of(hand.side());
            sketch.pen(Palette.HALO, width + 1.5);
            paintBones(sketch, pixels);
            sketch.pen(colour, width);
            paintBones(sketch, pixels);
            sketch.pen(colour.interpolate(Color.WHITE, 0.6), 1);
            seen.forEach(pixel -> sketch.dot(pixel, 1.4 * width));
        }
    }

    private static void paintBones(Sketch sketch, @Nullable Vec2[] pixels) {
        for (int k = 1; k < pixels.length; k++) {
            sketch.line(pixels[Keypoint.parent(k)], pixels[k]);
        }
    }
}

package handloom.ui.common;

import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hands and cameras at one moment, from a session or from live tracking.
 *
 * @param cameras in millimetres; none where the rig's pose is unknown
 * @param hiddenViews for each side, the cameras in which that hand is marked hidden
 */
public record HandsInRig(List<Camera> cameras, List<Hand> hands, Map<Side, Set<Integer>> hiddenViews) {
    public boolean hidden(Side side, int camera) {
        return hiddenViews.getOrDefault(side, Set.of()).contains(camera);
    }

    /** The hands to draw in a view. */
    public List<Hand> shownIn(int camera) {
        return hands.stream()
                .filter(hand -> camera < cameras.size() && !hidden(hand.side(), camera))
                .toList();
    }

    /** A hand's keypoints in a view, null where they fall outside its image. */
    public @Nullable Vec2[] pixels(Hand hand, int camera) {
        Camera view = cameras.get(camera);
        Vec3[] points = hand.keypoints();
        @Nullable Vec2[] pixels = new Vec2[Keypoint.ESTIMATED];
        for (int k = 0; k < pixels.length; k++) {
            Vec2 pixel = view.project(points[k]);
            pixels[k] = pixel != null && view.intrinsics().bounds().contains(pixel) ? pixel : null;
        }
        return pixels;
    }
}

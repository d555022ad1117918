package handloom.tracking;

import handloom.geometry.Camera;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.image.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Picks the views in which to look for a hand. */
final class ViewChooser {
    static final int LEAST_KEYPOINTS = 12;

    // More pixels across the hand than this add nothing for the networks.
    private static final double ENOUGH_PIXELS = 120;

    private ViewChooser() {}

    static int keypointsInView(Camera camera, Vec3[] keypoints) {
        return (int) IntStream.range(0, Keypoint.ESTIMATED)
                .filter(k -> camera.sees(keypoints[k]))
                .count();
    }

    /**
     * The best views, best first: the hand whole, large and flat on, and from a different side than those before.
     *
     * @param preference a factor on each camera's merit, by its position in the rig
     */
    static List<View> choose(List<View> views, Hand hand, int most, IntToDoubleFunction preference) {
        Vec3[] keypoints = hand.keypoints();
        List<View> open = new ArrayList<>(views);
        open.removeIf(view -> keypointsInView(view.camera(), keypoints) < LEAST_KEYPOINTS);
        if (open.size() <= most) {
            return open;
        }
        List<View> chosen = new ArrayList<>();
        while (chosen.size() < most) {
            View best = Collections.max(
                    open,
                    Comparator.comparingDouble(view -> quality(view.camera(), hand, keypoints)
                            * novelty(view, chosen, keypoints[0])
                            * preference.applyAsDouble(view.index())));
            open.remove(best);
            chosen.add(best);
        }
        return chosen;
    }

    private static double quality(Camera camera, Hand hand, Vec3[] keypoints) {
        Vec3 sight = keypoints[Keypoint.PALM.ordinal()].minus(camera.position());
        double pixels = camera.intrinsics().fx() * 180 * hand.shape().scale() / sight.norm();
        double flatness = Math.abs(
                sight.unit().dot(hand.pose().worldFromWrist().rotation().apply(Vec3.Z)));
        return Math.pow((double) keypointsInView(camera, keypoints) / Keypoint.ESTIMATED, 3)
                * Math.min(1, pixels / ENOUGH_PIXELS)
                * (0.4 + 0.6 * flatness);
    }

    private static double novelty(View view, List<View> chosen, Vec3 place) {
        Vec3 sight = place.minus(view.camera().position());
        return chosen.stream()
                .mapToDouble(other ->
                        0.2 + Math.sin(sight.angle(place.minus(other.camera().position()))))
                .min()
                .orElse(1);
    }
}

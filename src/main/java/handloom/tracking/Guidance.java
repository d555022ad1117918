package handloom.tracking;

import handloom.geometry.Box;
import handloom.image.View;
import java.util.List;
import java.util.Map;

/**
 * What people have said about one hand in one frame.
 *
 * @param boxes drawn boxes by camera position; the hand restarts from them
 * @param hiddenViews bit {@code i} is set where camera {@code i} must not be used
 */
public record Guidance(Map<Integer, Box> boxes, int hiddenViews, boolean absent) {
    public static final Guidance NONE = new Guidance(Map.of(), 0, false);

    List<View> shown(List<View> views) {
        return views.stream()
                .filter(view -> (hiddenViews >> view.index() & 1) == 0)
                .toList();
    }
}

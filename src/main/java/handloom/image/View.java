package handloom.image;

import handloom.geometry.Camera;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one camera saw at one moment.
 *
 * @param index the camera's position in its rig
 */
public record View(int index, Camera camera, Raster raster) {
    /** The views of those cameras that have a picture. */
    public static List<View> all(List<Camera> cameras, IntFunction<@Nullable Raster> pictures) {
        List<View> views = new ArrayList<>();
        for (int index = 0; index < cameras.size(); index++) {
            Raster raster = pictures.apply(index);
            if (raster != null) {
                views.add(new View(index, cameras.get(index), raster));
            }
        }
        return views;
    }

    /** The same view with world lengths multiplied, as for a change of units. */
    public View scaled(double factor) {
        return new View(index, camera.scaled(factor), raster);
    }
}

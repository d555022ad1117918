package handloom.calibration;

import handloom.image.Image;
import java.util.Map;

/**
 * The pictures that a rig's cameras took at about one moment.
 *
 * @param pictures by the camera's position; a camera may have none
 */
public record Exposure(int frame, Map<Integer, Still> pictures) {
    /** One camera's picture, and when it was taken by a clock that the cameras share. */
    public record Still(Image image, double seconds) {}

    double seconds() {
        return pictures.values().stream().mapToDouble(Still::seconds).average().orElse(0);
    }
}

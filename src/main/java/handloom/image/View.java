package handloom.image;

import handloom.geometry.Camera;

/**
 * What one camera saw at one moment.
 *
 * @param index the camera's position in its rig
 */
public record View(int index, Camera camera, Image image) {
    /** The same view with world lengths multiplied, as for a change of units. */
    public View scaled(double factor) {
        return new View(index, camera.scaled(factor), image);
    }
}

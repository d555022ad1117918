package handloom.image;

import handloom.geometry.Camera;

/**
 * What one camera saw at one moment.
 *
 * @param index the camera's position in its rig
 */
public record View(int index, Camera camera, Image image) {}

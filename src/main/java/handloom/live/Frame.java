package handloom.live;

import handloom.image.Image;

/**
 * One camera's picture. Times are on the clock of {@link System#nanoTime}.
 *
 * @param number rises by one with each picture that came from this camera, whether or not it was decoded
 * @param takenNanos its timestamp, freed of the jitter of its way here
 * @param arrivedNanos when it reached this program
 * @param periodNanos the camera's recent time between pictures
 */
public record Frame(int camera, Image image, long number, long takenNanos, long arrivedNanos, long periodNanos) {}

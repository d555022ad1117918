package handloom.calibration;

import handloom.image.Image;

/** Looks for a board or for hands. Different cameras may be asked from different threads. */
public interface Spotter {
    Sighting spot(int camera, Image image);

    /** How many frames in a row it needs to see, where a long recording is only sampled. */
    int burst();

    /** How many frames of a rig are worth looking at. */
    int frameBudget(int cameras);
}

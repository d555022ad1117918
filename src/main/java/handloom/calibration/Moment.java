package handloom.calibration;

import java.util.List;

/**
 * What a rig saw of a board or of hands at one moment.
 *
 * @param sightings one for each camera
 */
public record Moment(int frame, List<Sighting> sightings) {
    public boolean seenBy(int camera) {
        return !sightings.get(camera).isEmpty();
    }
}

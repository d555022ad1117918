package handloom.calibration;

import handloom.BadInputException;
import handloom.formats.Recordings;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;

/** Recordings whose lenses are known and whose camera poses are to be found. */
public final class Lenses {
    private Lenses() {}

    public static Recording open(RecordingSource source) {
        if (Recordings.pairing(source).entries().isEmpty()) {
            throw new BadInputException(
                    source.path(), "has no calibration to take the lenses from; name one, or make one with a board");
        }
        Recording recording = Recordings.openLenses(source);
        if (!recording.rig().motion().isEmpty()) {
            recording.close();
            throw new BadInputException(source.path(), "its cameras move, and only a fixed rig can be placed");
        }
        return recording;
    }
}

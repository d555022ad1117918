package handloom.live;

import java.nio.file.Path;

/**
 * A finished recording.
 *
 * @param session holds the live track
 * @param lost how many pictures could not be written in time
 */
public record Recorded(Path folder, Path session, int frames, long lost) {
    public String sentence() {
        return "Recorded " + frames + " frames in " + folder + (lost > 0 ? " (" + lost + " pictures were lost)" : "")
                + ", with the live track in " + session;
    }
}

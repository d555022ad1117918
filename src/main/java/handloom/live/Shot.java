package handloom.live;

import java.util.List;

/**
 * The pictures that belong to one moment.
 *
 * @param frames in the cameras' order; a camera that has none for this moment is left out
 */
public record Shot(long takenNanos, List<Frame> frames) {
    /** When the first of its pictures came. */
    long arrivedNanos() {
        return frames.stream().mapToLong(Frame::arrivedNanos).min().orElseThrow();
    }
}

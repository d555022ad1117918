package handloom.evaluation;

import handloom.formats.Keypoints3d;
import handloom.geometry.Rig;
import handloom.image.Raster;
import handloom.recording.Recording;
import handloom.session.Edit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recording with its truth, for experiments.
 *
 * @param real false where the pictures are rendered
 * @param boxes to start from, if any
 */
public record Sequence(String name, boolean real, Recording recording, Keypoints3d truth, List<Edit.DrawnBox> boxes) {
    /** Its first frames alone. */
    public Sequence upTo(int frames) {
        return new Sequence(
                name,
                real,
                new Borrowed(recording, Math.min(frames, recording.frameCount()), recording.continuous()),
                truth,
                boxes);
    }

    /** With nothing carried from frame to frame. */
    Sequence asStills() {
        return new Sequence(name, real, new Borrowed(recording, recording.frameCount(), false), truth, boxes);
    }

    Sequence withoutBoxes() {
        return new Sequence(name, real, recording, truth, List.of());
    }

    String description() {
        return name + (real ? ", real" : ", rendered");
    }

    /** Closing it leaves the original open. */
    private record Borrowed(Recording original, int frameCount, boolean continuous) implements Recording {
        @Override
        public Rig rig() {
            return original.rig();
        }

        @Override
        public double framesPerSecond() {
            return original.framesPerSecond();
        }

        @Override
        public @Nullable Raster raster(int frame, int camera) {
            return original.raster(frame, camera);
        }

        @Override
        public void close() {}
    }
}

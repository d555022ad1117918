package handloom.evaluation;

import handloom.BadInputException;
import handloom.formats.Keypoints3d;
import handloom.formats.Truth;
import handloom.inference.ModelPack;
import handloom.recording.Recording;
import handloom.session.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The steps from a truth file to {@link Findings}. They block. */
public final class Measuring {
    private Measuring() {}

    /** Refuses a truth that has nothing to say about a recording of this length. */
    public static Keypoints3d truth(Path file, int frameCount) {
        Keypoints3d truth = Truth.read(file).keypoints();
        if (truth.frames().headSet(frameCount).isEmpty()) {
            throw new BadInputException(file, "has no hand in the recording's " + frameCount + " frames");
        }
        return truth;
    }

    /** With {@code singleImages}, the run's networks are also tried without tracking. */
    public static Findings findings(Recording recording, Snapshot run, Keypoints3d truth, boolean singleImages) {
        Evaluation evaluation = Evaluation.of(run, truth);
        if (!singleImages) {
            return new Findings(evaluation, null);
        }
        try (ModelPack pack = ModelPack.load(run.settings().models())) {
            return new Findings(
                    evaluation, SingleImageScores.of(recording, run, truth, pack.detector(), pack.estimator()));
        }
    }

    /** What a reader of the figures should know, a line each. */
    public static List<String> caveats(Snapshot run, Keypoints3d truth) {
        List<String> lines = new ArrayList<>();
        if (truth.frames().last() >= run.frameCount()) {
            lines.add("The truth goes on to frame " + truth.frames().last() + ", but the recording ends with frame "
                    + (run.frameCount() - 1) + ". Frames count from 0; those past the end are left out.");
        }
        if (run.pendingFrames() > 0) {
            lines.add(run.pendingFrames() + " frames still wait for the tracker.");
        }
        return lines;
    }
}

package handloom.tracking;

import handloom.inference.ModelPack;
import handloom.recording.Recording;

/** The tracker for recordings. */
public final class SequenceTracker implements Tracker {
    private final Recording recording;
    private final ModelPack pack;
    private final TrackerSettings settings;

    /** The recording and the pack stay the caller's to close. */
    public SequenceTracker(Recording recording, ModelPack pack, TrackerSettings settings) {
        this.recording = recording;
        this.pack = pack;
        this.settings = settings;
    }

    @Override
    public void run(Pass pass, TrackContext context) {
        new Sweep(recording, pack.detector(), pack.estimator(), settings, pass, context).run();
    }
}

package handloom.session;

import handloom.inference.ModelPack;
import handloom.recording.Recording;
import handloom.tracking.SequenceTracker;
import handloom.tracking.Tracker;
import handloom.tracking.TrackerSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** Makes the real trackers, loading each model pack once. Close it after the sessions that use it. */
public final class PackTrackers implements BiFunction<Recording, TrackerSettings, Tracker>, AutoCloseable {
    private final Map<String, ModelPack> packs = new HashMap<>();

    /** Loads a pack unless it is loaded; worth calling early, while a recording opens. */
    public synchronized ModelPack pack(String nameOrFolder) {
        return packs.computeIfAbsent(nameOrFolder, ModelPack::load);
    }

    @Override
    public Tracker apply(Recording recording, TrackerSettings settings) {
        return new SequenceTracker(recording, pack(settings.models()), settings);
    }

    @Override
    public synchronized void close() {
        packs.values().forEach(ModelPack::close);
        packs.clear();
    }
}

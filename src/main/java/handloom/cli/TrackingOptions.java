package handloom.cli;

import handloom.inference.ModelPack;
import handloom.recording.RecordingSource;
import handloom.tracking.Preset;
import handloom.tracking.TrackerSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How to open and track a recording. What is not given stays as the session has it. */
final class TrackingOptions {
    @Option(names = "--no-detect", description = "Follow boxes only, and look for no other hands.")
    private boolean noDetect;

    @Mixin
    private RecordingOptions recording;

    @Option(names = "--preset", paramLabel = "accurate|live", description = "The default is accurate.")
    private @Nullable Preset preset;

    @Option(names = "--models", paramLabel = "NAME|DIR", description = "The model pack; the default is standard.")
    private @Nullable String models;

    @Option(
            names = "--run",
            paramLabel = "NAME",
            description = "Track this run of the session, adding it if it is new.")
    private @Nullable String run;

    @Nullable
    String run() {
        return run == null ? null : run.strip();
    }

    RecordingSource applyTo(RecordingSource source) {
        return recording.applyTo(source);
    }

    TrackerSettings applyTo(TrackerSettings stored) {
        TrackerSettings settings = preset == null ? stored : stored.with(preset);
        if (models != null) {
            settings = settings.withModels(ModelPack.lastingName(models));
        }
        if (noDetect) {
            return settings.with(TrackerSettings.DetectorPolicy.OFF);
        }
        return settings.detector() == TrackerSettings.DetectorPolicy.OFF
                ? settings.with(TrackerSettings.DEFAULT.detector())
                : settings;
    }

    /** The pack that is wanted unless a session names another. */
    String likelyModels() {
        return applyTo(TrackerSettings.DEFAULT).models();
    }
}

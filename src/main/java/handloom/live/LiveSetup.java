package handloom.live;

import handloom.inference.ModelPack;
import handloom.tracking.Preset;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a live run starts from.
 *
 * @param calibration null to track in the first camera alone, on an assumed lens
 * @param loop whether files begin again when all have ended
 * @param models a model pack's name or folder
 */
public record LiveSetup(List<Source> sources, @Nullable Path calibration, boolean loop, String models) {
    TrackerSettings settings() {
        return TrackerSettings.DEFAULT.with(Preset.LIVE).withModels(ModelPack.lastingName(models));
    }
}

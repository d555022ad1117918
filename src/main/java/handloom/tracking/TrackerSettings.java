package handloom.tracking;

import java.util.Set;

/**
 * All that decides a track besides the pixels and the edits.
 *
 * @param models a model pack's name or folder
 * @param calibrateHand false to keep the generic hand
 * @param history false to give the estimator no predicted keypoints
 * @param ignoredCameras rig positions of cameras that the tracker does not look through
 */
public record TrackerSettings(
        String models,
        Preset preset,
        DetectorPolicy detector,
        boolean calibrateHand,
        boolean history,
        SolverWeights weights,
        Set<Integer> ignoredCameras) {
    public static final TrackerSettings DEFAULT = new TrackerSettings(
            "standard", Preset.ACCURATE, DetectorPolicy.ONE_VIEW, true, true, SolverWeights.DEFAULT, Set.of());

    /** Where the detector looks while a hand is missing. */
    public enum DetectorPolicy {
        OFF,
        ONE_VIEW,
        ALL_VIEWS
    }

    public TrackerSettings with(Preset newPreset) {
        return new TrackerSettings(models, newPreset, detector, calibrateHand, history, weights, ignoredCameras);
    }

    public TrackerSettings with(DetectorPolicy newDetector) {
        return new TrackerSettings(models, preset, newDetector, calibrateHand, history, weights, ignoredCameras);
    }

    public TrackerSettings withModels(String newModels) {
        return new TrackerSettings(newModels, preset, detector, calibrateHand, history, weights, ignoredCameras);
    }
}

package handloom.tracking;

import handloom.image.View;
import handloom.inference.HandDetector;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Decides where the detector looks while a hand is missing: one view in turn, a region at a time. After every region
 * of every view has shown nothing it backs off, and further while there is a hand to track.
 */
final class DetectorSchedule {
    // Frames between runs once backed off, with no hand and with one.
    private static final int IDLE_PAUSE = 1;
    private static final int BUSY_PAUSE = 8;

    // The same where a late find is tracked back.
    private static final int PATIENT_PAUSE = 16;

    // With a hand to track, all regions of all views are still searched at least this often, in frames.
    private static final int LONGEST_SWEEP = 64;

    /** One run of the detector. */
    record Search(View view, int region) {}

    private final HandDetector detector;
    private final TrackerSettings settings;
    private int cursor;
    private int fruitless;
    private int pause;

    DetectorSchedule(HandDetector detector, TrackerSettings settings) {
        this.detector = detector;
        this.settings = settings;
    }

    /** Every region of every view. */
    List<Search> everywhere(List<View> views) {
        return views.stream()
                .flatMap(view -> IntStream.range(
                                0, detector.regions(view.camera().intrinsics()))
                        .mapToObj(region -> new Search(view, region)))
                .toList();
    }

    /** The runs for this frame. */
    List<Search> next(List<View> views, boolean busy) {
        List<Search> all = everywhere(views);
        if (settings.detector() == TrackerSettings.DetectorPolicy.ALL_VIEWS || all.isEmpty()) {
            return all;
        }
        if (--pause > 0) {
            return List.of();
        }
        boolean eager = fruitless < all.size();
        int from = cursor % all.size();
        int to = from + 1;
        while (eager
                && settings.preset() == Preset.ACCURATE
                && to < all.size()
                && all.get(to).region() > 0) {
            to++;
        }
        cursor = to;
        fruitless += to - from;
        pause = eager
                ? 0
                : busy
                        ? Math.min(
                                settings.preset() == Preset.LIVE ? BUSY_PAUSE : PATIENT_PAUSE,
                                LONGEST_SWEEP / all.size())
                        : IDLE_PAUSE;
        return all.subList(from, to);
    }

    /** Ends the back-off, since a hand has just gone. */
    void hurry() {
        fruitless = 0;
        pause = 0;
    }
}

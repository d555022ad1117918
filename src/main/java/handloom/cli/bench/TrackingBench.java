package handloom.cli.bench;

import com.sun.management.ThreadMXBean;
import handloom.formats.Recordings;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.ModelPack;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.PackTrackers;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.tracking.Guidance;
import handloom.tracking.Inspection;
import handloom.tracking.Inspector;
import handloom.tracking.TrackerSettings;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Times the tracker on a recording as it is, whole and by stage. */
final class TrackingBench {
    private static final int INSPECTED = 30;

    private TrackingBench() {}

    /** Returns the tracks. */
    static Snapshot run(RecordingSource source, TrackerSettings settings, Path folder, Timings timings) {
        try (PackTrackers trackers = new PackTrackers()) {
            timings.heading("Stages");
            timings.time("load the models", () -> trackers.pack(settings.models()));
            timings.time("open the recording", () -> Recordings.open(source).close());
            try (Recording recording = Recordings.open(source)) {
                int frames = Math.min(recording.frameCount(), 1000);
                timings.put(
                        "decode, all cameras",
                        Timings.milliseconds(() -> IntStream.range(0, frames).forEach(recording::views)) / frames,
                        "ms a frame");
            }
            try (Session session = Session.create(
                    folder.resolve("tracked.handloom"),
                    source,
                    settings,
                    new Session.Services(Recordings::open, trackers))) {
                long allocatedBefore = allocatedBytes();
                double seconds = Timings.milliseconds(() -> {
                            session.startTracking();
                            session.awaitIdle();
                        })
                        / 1000;
                long allocated = allocatedBytes() - allocatedBefore;
                Snapshot tracks = session.snapshot();
                stages(session.recording(), trackers.pack(settings.models()), tracks, timings);
                timings.heading("Tracking " + tracks.frameCount() + " frames of "
                        + tracks.rig().size() + " cameras");
                timings.put("frames", tracks.frameCount() / seconds, "a second");
                timings.put(
                        "boxes",
                        IntStream.range(0, tracks.frameCount())
                                        .map(frame -> tracks.labels(frame).size())
                                        .sum()
                                / seconds,
                        "a second");
                timings.put("allocated on the heap", allocated / 1e3 / tracks.frameCount(), "kB a frame");
                return tracks;
            }
        }
    }

    private static long allocatedBytes() {
        return ManagementFactory.getPlatformMXBean(ThreadMXBean.class).getTotalThreadAllocatedBytes();
    }

    private static void stages(Recording recording, ModelPack pack, Snapshot tracks, Timings timings) {
        View view = recording.views(0).stream().findFirst().orElse(null);
        if (view != null) {
            timings.put(
                    "detect",
                    Timings.milliseconds(() -> IntStream.range(0, INSPECTED)
                                    .forEach(_ -> pack.detector().detect(view, 0)))
                            / INSPECTED,
                    "ms a run, one core");
        }
        Inspector inspector = new Inspector(
                recording,
                pack.detector(),
                pack.estimator(),
                tracks.settings().with(TrackerSettings.DetectorPolicy.OFF));
        List<Map<Inspection.Stage, Double>> times = Arrays.stream(Side.values())
                .flatMap(side -> tracks.trackedFrames(side)
                        .frames()
                        .limit(INSPECTED)
                        .mapToObj(frame -> inspector
                                .inspect(frame, side, Guidance.NONE, tracks.calibration(), tracks::hand)
                                .milliseconds()))
                .toList();
        for (Inspection.Stage stage : List.of(Inspection.Stage.ESTIMATE, Inspection.Stage.SOLVE)) {
            timings.put(
                    stage.name().toLowerCase(Locale.ROOT),
                    times.stream()
                            .mapToDouble(time -> time.getOrDefault(stage, 0.0))
                            .average()
                            .orElse(0),
                    "ms a hand");
        }
    }
}

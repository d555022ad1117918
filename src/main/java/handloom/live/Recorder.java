package handloom.live;

import handloom.BadInputException;
import handloom.formats.rigs.Anipose;
import handloom.formats.rigs.Calibration;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Names;
import handloom.formats.text.TextFiles;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.recording.RecordingSource;
import handloom.session.SessionFiles;
import handloom.tracking.TrackerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Records every camera into a folder that opens like any other recording, and the live track into its session. */
final class Recorder implements Consumer<Frame> {
    /** The share of the heap that pictures may fill while they wait for the encoder. */
    private static final double QUEUE_SHARE = 0.25;

    private final Path folder;
    private final Path sessionFile;
    private final LiveRig rig;
    private final List<String> names;
    private final List<CameraWriter> writers = new ArrayList<>();
    private final Map<Integer, Camera> begun = new TreeMap<>();
    private final LiveTrack track;

    Recorder(Path folder, LiveRig rig, List<String> names, Consumer<String> notices) {
        this.folder = folder;
        this.rig = rig;
        this.names = names;
        try {
            if (Files.exists(folder)
                    && (!Files.isDirectory(folder) || !Names.list(folder).isEmpty())) {
                throw new BadInputException(folder, "is in use; record into a new or empty folder");
            }
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw TextFiles.failure(folder, e);
        }
        sessionFile = SessionFiles.defaultFor(folder);
        if (SessionFiles.exists(sessionFile)) {
            throw new BadInputException(sessionFile, "is the session of an earlier recording; choose another folder");
        }
        if (!Files.isWritable(folder)) {
            throw new BadInputException(folder, "permission denied");
        }
        long zeroNanos = System.nanoTime();
        track = new LiveTrack(names, zeroNanos);
        long queueBytes = (long) (QUEUE_SHARE * Runtime.getRuntime().maxMemory() / names.size());
        for (String name : names) {
            int index = writers.size();
            writers.add(new CameraWriter(folder, name, zeroNanos, queueBytes, notices));
            writers.get(index).start((width, height) -> calibrate(index, width, height));
        }
    }

    @Override
    public void accept(Frame frame) {
        writers.get(frame.camera()).offer(frame);
    }

    void add(TrackedShot tracked) {
        track.add(tracked);
    }

    /** Blocks until all is on disk. Empty if no picture came. */
    Optional<Recorded> finish(TrackerSettings settings) {
        writers.stream().map(CameraWriter::finish).toList().forEach(CompletableFuture::join);
        Map<String, double[]> recorded = new LinkedHashMap<>();
        for (int camera = 0; camera < names.size(); camera++) {
            recorded.put(names.get(camera), writers.get(camera).takenSeconds());
        }
        recorded.values().removeIf(seconds -> seconds.length == 0);
        if (recorded.isEmpty()) {
            return Optional.empty();
        }
        List<String> tracked =
                rig.calibration() == null ? List.of(recorded.keySet().iterator().next()) : List.of();
        int frames = track.save(
                sessionFile,
                new RecordingSource(folder, null, tracked, pairing(recorded.keySet()), Map.of()),
                recorded,
                settings);
        return Optional.of(new Recorded(
                folder,
                sessionFile,
                frames,
                writers.stream().mapToLong(CameraWriter::lost).sum()));
    }

    /** A calibration that was copied whole may have other names and more cameras than were recorded. */
    private Map<String, String> pairing(Set<String> recorded) {
        Calibration calibration = rig.calibration();
        return calibration == null || Anipose.canHold(calibration.rig().cameras())
                ? Map.of()
                : recorded.stream().collect(Collectors.toMap(name -> name, name -> rig.entry(names.indexOf(name))));
    }

    /** The calibration names just the cameras that have a video, so that the folder opens whichever ones are absent. */
    private synchronized void calibrate(int index, int width, int height) throws IOException {
        Calibration calibration = rig.calibration();
        if (calibration == null) {
            return;
        }
        Camera camera = rig.camera(index, width, height)
                .orElseThrow(() -> new IOException("the calibration does not fit its size"));
        begun.put(index, camera);
        if (Anipose.canHold(calibration.rig().cameras())) {
            Calibrations.write(Rig.fixed(List.copyOf(begun.values())), folder.resolve("calibration.toml"));
        } else if (begun.size() == 1) {
            Files.copy(calibration.file(), folder.resolve("calibration." + Names.ending(calibration.file())));
        }
    }
}

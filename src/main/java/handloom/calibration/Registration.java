package handloom.calibration;

import handloom.BadInputException;
import handloom.formats.Keypoints2d;
import handloom.formats.Recordings;
import handloom.formats.rigs.Anipose;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Names;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A recording's cameras placed in another sensor's space and time, as in section 4.1 of MEgATrack and 4.3 of the
 * multiview hand pose data set's paper.
 *
 * @param solution its world frame is the sensor's
 * @param offsetSeconds the sensor's time at the recording's first frame
 */
public record Registration(SensorTrack sensor, RigSolution solution, double offsetSeconds) {
    /** The name of the run that holds the sensor's hands. */
    public static final String RUN = "sensor";

    /** What each camera needs at the least; five fingertips in ten frames are better. */
    public static final int FEWEST_CLICKS = 12;

    public static final int FEWEST_FRAMES = 3;

    // At the hand. Two good trackers differ by about 10 mm.
    private static final double MAX_ERROR_MM = 17;

    /** Places each camera by its clicks; the offset is searched for unless it is known. */
    public static Registration solve(
            Recording recording, SensorTrack sensor, List<Keypoints2d.Point> clicks, @Nullable Double knownOffset) {
        List<Camera> lenses = recording.rig().cameras();
        List<List<OffsetSearch.Timed>> byCamera = IntStream.range(0, lenses.size())
                .mapToObj(camera -> timed(recording, clicks, camera))
                .toList();
        double offset = knownOffset != null ? knownOffset : OffsetSearch.find(sensor, byCamera);
        List<RigSolution.CameraFit> fits = IntStream.range(0, lenses.size())
                .mapToObj(camera -> fit(lenses.get(camera), byCamera.get(camera), sensor, offset))
                .toList();
        return new Registration(sensor, new RigSolution(fits, List.of()), offset);
    }

    private static List<OffsetSearch.Timed> timed(Recording recording, List<Keypoints2d.Point> clicks, int index) {
        Camera camera = recording.rig().cameras().get(index);
        List<OffsetSearch.Timed> timed = clicks.stream()
                .filter(click -> click.camera() == index)
                .flatMap(click -> Stream.ofNullable(camera.intrinsics().unproject(click.pixel()))
                        .map(direction ->
                                new OffsetSearch.Timed(click, seconds(recording, click.frame(), index), direction)))
                .toList();
        long frames = timed.stream().map(one -> one.click().frame()).distinct().count();
        if (timed.size() < FEWEST_CLICKS || frames < FEWEST_FRAMES) {
            throw new BadInputException("too few fingertips in " + camera.name() + ": it has " + timed.size() + " in "
                    + frames + " frames, and needs " + FEWEST_CLICKS + " in " + FEWEST_FRAMES + " or more");
        }
        return timed;
    }

    private static double seconds(Recording recording, int frame, int camera) {
        return recording.seconds(frame, camera) - recording.seconds(0, 0);
    }

    private static RigSolution.CameraFit fit(
            Camera lens, List<OffsetSearch.Timed> clicks, SensorTrack sensor, double offset) {
        List<Integer> frames = new ArrayList<>();
        List<Match> matches = new ArrayList<>();
        for (OffsetSearch.Timed timed : clicks) {
            Vec3 point = sensor.at(
                    timed.seconds() + offset,
                    timed.click().side(),
                    timed.click().keypoint());
            if (point != null) {
                frames.add(timed.click().frame());
                matches.add(new Match(point, timed.click().pixel()));
            }
        }
        Rigid pose = matches.size() < FEWEST_CLICKS ? null : Pnp.solve(lens.intrinsics(), matches);
        if (pose == null) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "at an offset of %.2f s the sensor has %d of the fingertips in %s, which cannot place it",
                    offset,
                    matches.size(),
                    lens.name()));
        }
        List<Bundle.Body> views = IntStream.range(0, matches.size())
                .mapToObj(i -> new Bundle.Body(frames.get(i), Rigid.IDENTITY, Map.of(0, List.of(matches.get(i)))))
                .toList();
        double distanceMm = Samples.median(
                matches.stream().mapToDouble(match -> pose.apply(match.point()).norm()));
        return RigSolution.of(new Bundle(List.of(lens.at(pose)), views))
                .checked(
                        MAX_ERROR_MM / distanceMm,
                        "check the clicks, the sensor's rate and offset, and that its axes are right-handed")
                .fits()
                .getFirst();
    }

    /** The sensor's hand at the moment of a frame. */
    public @Nullable Hand hand(Recording recording, int frame, Side side) {
        double seconds = IntStream.range(0, recording.rig().size())
                .mapToDouble(camera -> seconds(recording, frame, camera))
                .average()
                .orElseThrow();
        return sensor.hand(seconds + offsetSeconds, side);
    }

    /** Where {@link #save} puts the cameras: in anipose's format, or as a Kalibr chain for lenses that it lacks. */
    public static Path calibrationFor(Path session, List<Camera> cameras) {
        return beside(session, Calibrations.OF_SESSION + (Anipose.canHold(cameras) ? ".toml" : ".yaml"));
    }

    /** Where the window keeps the clicks that lead to a session. */
    public static Path clicksFor(Path session) {
        return beside(session, "-clicks.csv");
    }

    private static Path beside(Path session, String ending) {
        return session.resolveSibling(Names.stem(session) + ending);
    }

    /** Refuses, before any work is done, to replace anything, and lenses that cannot be saved. */
    public static void checkFree(Path session, List<Camera> cameras) {
        Calibrations.requireRoom(Rig.fixed(cameras), calibrationFor(session, cameras));
        for (Path file : List.of(session, calibrationFor(session, cameras))) {
            if (Files.exists(file)) {
                throw new BadInputException(file, "exists already; a sensor's labels start a new session");
            }
        }
    }

    /** Writes the cameras, and a new session on them that holds the sensor's hands. Returns the frames with a hand. */
    public int save(Recording recording, RecordingSource source, Path file) {
        List<Camera> cameras = solution.cameras();
        checkFree(file, cameras);
        // A Kalibr chain's world is its first camera's frame.
        Rigid worldFromSensor =
                Anipose.canHold(cameras) ? Rigid.IDENTITY : cameras.getFirst().cameraFromWorld();
        List<Map<Side, Hand>> hands = IntStream.range(0, recording.frameCount())
                .parallel()
                .mapToObj(frame -> Arrays.stream(Side.values())
                        .flatMap(side -> Stream.ofNullable(hand(recording, frame, side)))
                        .collect(Collectors.toUnmodifiableMap(Hand::side, hand -> hand.moved(worldFromSensor))))
                .toList();
        Path calibration = calibrationFor(file, cameras);
        solution.write(calibration);
        RecordingSource placed = new RecordingSource(
                source.path(),
                calibration,
                cameras.stream().map(Camera::name).toList(),
                Map.of(),
                source.frameOffsets());
        try {
            Session.createImported(
                            file,
                            placed,
                            RUN,
                            (frame, side) -> hands.get(frame).get(side),
                            new Session.Services(Recordings::open, (_, _) -> (_, _) -> {}))
                    .close();
        } catch (BadInputException e) {
            // The cameras alone would stand in the way of a second try.
            FileUtils.deleteQuietly(calibration.toFile());
            throw e;
        }
        return (int) hands.stream().filter(frame -> !frame.isEmpty()).count();
    }
}

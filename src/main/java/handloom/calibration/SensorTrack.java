package handloom.calibration;

import handloom.BadInputException;
import handloom.formats.Keypoints3d;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.recording.Clock;
import handloom.tracking.PoseSolver;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Hands as another sensor measured them, in millimetres in its own frame, at any time from its first sample on. */
public final class SensorTrack {
    // A hand that is missing for longer than this many periods, and this many seconds, is not made up in between.
    private static final double GAP_PERIODS = 2.5;
    private static final double GAP_SECONDS = 0.1;

    // For telling the unit of the times. Motion capture runs at up to 2,000 frames a second.
    private static final double LEAST_RATE = 2.5;
    private static final double SAME_TIME = 1e-6;
    private static final int SHAPE_SAMPLES = 500;
    private static final List<Double> MM_PER_UNIT = List.of(1.0, 10.0, 1000.0);

    private final Map<Side, NavigableMap<Double, Map<Keypoint, Vec3>>> samples = new EnumMap<>(Side.class);
    private final Map<Side, HandShape> shapes = new EnumMap<>(Side.class);
    private final double longestGap;
    private final double firstSeconds;
    private final double lastSeconds;
    private final double mmPerUnit;

    /** @param rate the table's frames a second; null to go by its {@code time} column */
    SensorTrack(Keypoints3d table, @Nullable Double rate) {
        if (table.frames().size() < 2) {
            throw new BadInputException("has fewer than two frames");
        }
        if (rate != null && !(rate >= 0.1 && rate <= 10_000)) {
            throw new BadInputException("a sensor's rate is 0.1 to 10000 frames a second, not " + rate);
        }
        List<Integer> frames = List.copyOf(table.frames());
        double[] times = rate == null
                ? stamps(table)
                : frames.stream().mapToDouble(frame -> frame / rate).toArray();
        for (Side side : Side.values()) {
            NavigableMap<Double, Map<Keypoint, Vec3>> own = new TreeMap<>();
            IntStream.range(0, times.length).forEach(i -> own.put(times[i], table.at(frames.get(i), side)));
            own.values().removeIf(Map::isEmpty);
            samples.put(side, own);
            HandShape shape = SensorShape.of(Samples.spread(List.copyOf(own.values()), SHAPE_SAMPLES));
            if (shape != null) {
                shapes.put(side, shape);
            }
        }
        longestGap = Math.max(
                GAP_SECONDS,
                GAP_PERIODS
                        * Samples.median(IntStream.range(1, times.length).mapToDouble(i -> times[i] - times[i - 1])));
        firstSeconds = times[0];
        lastSeconds = times[times.length - 1];
        mmPerUnit = units(shapes.values());
        shapes.replaceAll((_, shape) -> shape.withScale(shape.scale() * mmPerUnit));
    }

    /** From a {@code keypoints3d} table in millimetres, centimetres or metres. */
    public static SensorTrack read(Path file, @Nullable Double rate) {
        Keypoints3d table = Keypoints3d.read(file);
        try {
            return new SensorTrack(table, rate);
        } catch (BadInputException e) {
            throw new BadInputException(file, String.valueOf(e.getMessage()), e);
        }
    }

    private static double[] stamps(Keypoints3d table) {
        double[] stamps = table.frames().stream()
                .mapToDouble(frame -> table.seconds(frame)
                        .orElseThrow(() -> new BadInputException(
                                "has no time column, so give the sensor's rate in frames a second")))
                .toArray();
        if (IntStream.range(1, stamps.length).anyMatch(i -> stamps[i] <= stamps[i - 1])) {
            throw new BadInputException("its times do not rise from frame to frame");
        }
        double first = table.earliestTime();
        return Clock.ofTimestamps(
                        Arrays.stream(stamps).map(stamp -> stamp - first).toArray(), LEAST_RATE)
                .ticks();
    }

    private static double units(Collection<HandShape> shapes) {
        double scale = shapes.stream()
                .mapToDouble(HandShape::scale)
                .average()
                .orElseThrow(() -> new BadInputException(
                        "has no hand with index_mcp, pinky_mcp, wrist or thumb_cmc, and a finger's joints"));
        return MM_PER_UNIT.stream()
                .filter(unit -> scale * unit > 0.55 && scale * unit < 1.6)
                .findFirst()
                .orElseThrow(() -> new BadInputException(String.format(
                        Locale.ROOT,
                        "its hands are %.3g units long, which is no hand's size in mm, cm or m",
                        scale * HandCalibrator.AVERAGE_HAND_MM)));
    }

    double firstSeconds() {
        return firstSeconds;
    }

    double lastSeconds() {
        return lastSeconds;
    }

    /** Interpolated between the samples on either side; null if one of them lacks the keypoint. */
    @Nullable
    Vec3 at(double time, Side side, Keypoint keypoint) {
        NavigableMap<Double, Map<Keypoint, Vec3>> own = Objects.requireNonNull(samples.get(side));
        Map.Entry<Double, Map<Keypoint, Vec3>> before = own.floorEntry(time + SAME_TIME);
        Map.Entry<Double, Map<Keypoint, Vec3>> after = own.ceilingEntry(time - SAME_TIME);
        if (before == null || after == null) {
            return null;
        }
        double span = after.getKey() - before.getKey();
        Vec3 from = before.getValue().get(keypoint);
        Vec3 to = after.getValue().get(keypoint);
        return from == null || to == null || span > longestGap
                ? null
                : from.lerp(to, span > 0 ? (time - before.getKey()) / span : 0).times(mmPerUnit);
    }

    /** Our skeleton, with the sensor's bone lengths, fitted to its points; null where they do not show the palm. */
    public @Nullable Hand hand(double time, Side side) {
        @Nullable Vec3[] points = new Vec3[Keypoint.COUNT];
        for (Keypoint keypoint : Keypoint.values()) {
            points[keypoint.ordinal()] = at(time, side, keypoint);
        }
        HandShape shape = shapes.get(side);
        return shape != null && SensorShape.showsPalm(keypoint -> points[keypoint.ordinal()] != null)
                ? PoseSolver.fit(side, shape, points)
                : null;
    }
}

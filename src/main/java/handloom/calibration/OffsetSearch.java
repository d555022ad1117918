package handloom.calibration;

import handloom.BadInputException;
import handloom.formats.Keypoints2d;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds how far a sensor's clock is ahead of the cameras': the offset at which its points fit the clicks best. */
final class OffsetSearch {
    // Fast fingers move a centimetre or two in this time, which is still far less than a wrong offset misses by.
    private static final double STEP_SECONDS = 0.02;
    private static final double PRECISION_SECONDS = 2e-4;
    private static final double LONGEST_SECONDS = 4 * 3600;

    private static final int COARSE_CAMERAS = 2;
    private static final int COARSE_CLICKS = 60;
    private static final int FINE_CLICKS = 500;
    private static final int CANDIDATES = 5;

    // Offsets further apart than this are different answers; the best must have errors this much smaller than any
    // other.
    private static final double DISTINCT_SECONDS = 0.3;
    private static final double CLEAR_LEAD = 1.25;

    // Added to each angular error before its logarithm is taken, so that no single perfect point counts for much.
    private static final double FLOOR_RADIANS = 3e-3;

    /** A click, with its time by the cameras' clock and its direction in the camera. */
    record Timed(Keypoints2d.Point click, double seconds, Vec3 direction) {}

    private final SensorTrack sensor;

    private OffsetSearch(SensorTrack sensor) {
        this.sensor = sensor;
    }

    /** In seconds: the sensor's time when the cameras' is zero. */
    static double find(SensorTrack sensor, List<List<Timed>> byCamera) {
        OffsetSearch search = new OffsetSearch(sensor);
        List<List<Timed>> fine = byCamera.stream()
                .map(clicks -> Samples.spread(clicks, FINE_CLICKS))
                .toList();
        List<List<Timed>> coarse = byCamera.stream()
                .sorted(Comparator.comparingInt(clicks -> -clicks.size()))
                .limit(COARSE_CAMERAS)
                .map(clicks -> Samples.spread(clicks, COARSE_CLICKS))
                .toList();
        DoubleUnaryOperator misfit = offset -> search.misfit(fine, offset, Pnp::trimmed);
        List<double[]> ranked = search.candidates(coarse).parallelStream()
                .map(rough -> minimum(misfit, rough - 3 * STEP_SECONDS, rough + 3 * STEP_SECONDS))
                .map(offset -> new double[] {offset, misfit.applyAsDouble(offset)})
                .sorted(Comparator.comparingDouble(pair -> pair[1]))
                .toList();
        if (ranked.isEmpty() || !Double.isFinite(ranked.get(0)[1])) {
            throw new BadInputException("at no time does the sensor have the clicked fingertips: check left and right");
        }
        if (ranked.size() > 1 && ranked.get(1)[1] < CLEAR_LEAD * ranked.get(0)[1]) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "the time offset is unclear (%.2f s and %.2f s fit alike): check the sensor's rate, click more frames in which the hand differs, or give the offset",
                    ranked.get(0)[0],
                    ranked.get(1)[0]));
        }
        search.checkRate(fine, ranked.get(0)[0], ranked.get(0)[1]);
        return ranked.get(0)[0];
    }

    /** A wrong rate still fits roughly about the middle of the clicks; stretching time about it then fits clearly better. */
    private void checkRate(List<List<Timed>> byCamera, double offset, double misfit) {
        List<Timed> present = byCamera.stream()
                .flatMap(List::stream)
                .filter(timed -> !bearings(List.of(timed), offset).isEmpty())
                .toList();
        double middle = present.stream().mapToDouble(Timed::seconds).average().orElse(0);
        ToDoubleFunction<Double> stretchedMisfit = stretch -> {
            List<List<Timed>> stretched = byCamera.stream()
                    .map(clicks -> clicks.stream()
                            .map(timed -> new Timed(
                                    timed.click(), middle + (timed.seconds() - middle) * stretch, timed.direction()))
                            .toList())
                    .toList();
            return stretched.stream()
                                    .mapToInt(clicks -> bearings(clicks, offset).size())
                                    .sum()
                            < 0.75 * present.size()
                    ? Double.POSITIVE_INFINITY
                    : misfit(stretched, offset, Pnp::trimmed);
        };
        // From a part in ten thousand to a factor of three, each way.
        double best = Samples.best(
                        IntStream.range(0, 52)
                                .boxed()
                                .flatMap(i -> Stream.of(-1, 1).map(sign -> Math.exp(sign * 1e-4 * Math.pow(1.2, i)))),
                        stretchedMisfit)
                .orElseThrow();
        if (CLEAR_LEAD * stretchedMisfit.applyAsDouble(best) < misfit) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "the clocks do not keep step: the fingertips fit better with the sensor's rate about %.4f times as high",
                    best));
        }
    }

    /** The best few distinct offsets on a grid over every way in which the two can overlap. */
    private List<Double> candidates(List<List<Timed>> byCamera) {
        java.util.DoubleSummaryStatistics times = byCamera.stream()
                .flatMap(List::stream)
                .mapToDouble(Timed::seconds)
                .summaryStatistics();
        double first = sensor.firstSeconds() - times.getMax();
        double range = sensor.lastSeconds() - times.getMin() - first;
        if (range > LONGEST_SECONDS) {
            throw new BadInputException("the time offset is not searched for in more than "
                    + (int) (LONGEST_SECONDS / 3600) + " hours: give it, or check the sensor's rate");
        }
        int steps = (int) (range / STEP_SECONDS) + 1;
        int[] overlaps = IntStream.range(0, steps)
                .parallel()
                .map(i -> byCamera.stream()
                        .mapToInt(clicks ->
                                bearings(clicks, first + i * STEP_SECONDS).size())
                        .sum())
                .toArray();
        // A few points fit anything, so only offsets that leave at least half of the possible overlap compete.
        int needed = Arrays.stream(overlaps).max().orElse(0) / 2;

        double[] misfits = IntStream.range(0, steps)
                .parallel()
                .mapToDouble(i -> overlaps[i] > needed
                        ? misfit(byCamera, first + i * STEP_SECONDS, Pnp::rough)
                        : Double.POSITIVE_INFINITY)
                .toArray();
        List<Double> best = new ArrayList<>();
        IntStream.range(0, steps)
                .filter(i -> Double.isFinite(misfits[i]))
                .boxed()
                .sorted(Comparator.comparingDouble(i -> misfits[i]))
                .map(i -> first + i * STEP_SECONDS)
                .forEachOrdered(offset -> {
                    if (best.size() < CANDIDATES
                            && best.stream().allMatch(other -> Math.abs(other - offset) > DISTINCT_SECONDS)) {
                        best.add(offset);
                    }
                });
        return best;
    }

    /** The geometric mean of the angular errors, with each camera posed for this offset. */
    private double misfit(
            List<List<Timed>> byCamera, double offset, Function<List<Pnp.Bearing>, @Nullable Rigid> solver) {
        return Math.exp(byCamera.stream()
                .flatMapToDouble(clicks -> {
                    List<Pnp.Bearing> bearings = bearings(clicks, offset);
                    Rigid pose = solver.apply(bearings);
                    return bearings.stream()
                            .mapToDouble(bearing -> Math.log(FLOOR_RADIANS + (pose == null ? 1 : bearing.error(pose))));
                })
                .average()
                .orElse(Double.POSITIVE_INFINITY));
    }

    private List<Pnp.Bearing> bearings(List<Timed> clicks, double offset) {
        return clicks.stream()
                .flatMap(timed -> Stream.ofNullable(sensor.at(
                                timed.seconds() + offset,
                                timed.click().side(),
                                timed.click().keypoint()))
                        .map(point -> new Pnp.Bearing(point, timed.direction())))
                .toList();
    }

    /** By thirds. */
    private static double minimum(DoubleUnaryOperator function, double from, double to) {
        double low = from;
        double high = to;
        while (high - low > PRECISION_SECONDS) {
            double third = (high - low) / 3;
            if (function.applyAsDouble(low + third) < function.applyAsDouble(high - third)) {
                high -= third;
            } else {
                low += third;
            }
        }
        return (low + high) / 2;
    }
}

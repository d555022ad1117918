package handloom.recording;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * When each picture of a camera was taken.
 *
 * @param ticks rising, one for each picture
 */
public record Clock(double[] ticks, Kind kind) {
    /** The rate assumed for pictures that carry no times. */
    private static final double USUAL_RATE = 30;

    /** What the ticks count. */
    public enum Kind {
        /** Seconds from this camera's first picture. */
        OWN_SECONDS,
        /** Seconds on a clock that the cameras share. */
        SHARED_SECONDS,
        /** The numbers in file names, which cameras may begin differently. */
        OWN_NUMBERS,
        /** Frame numbers that the cameras share. */
        SHARED_NUMBERS
    }

    /** For pictures of which only the order is known. */
    public static Clock counting(int pictures) {
        return new Clock(IntStream.range(0, pictures).asDoubleStream().toArray(), Kind.OWN_NUMBERS);
    }

    /** From timestamps in seconds, milli-, micro- or nanoseconds: whichever puts the rate between 0.4 and 400 a second. */
    public static Clock ofTimestamps(double[] stamps) {
        return ofTimestamps(stamps, 0.4);
    }

    /** The same for rates from a given one to a thousand times that. */
    public static Clock ofTimestamps(double[] stamps, double leastRate) {
        double period = new Clock(stamps, Kind.OWN_NUMBERS).period();
        double perSecond = Math.pow(1000, Math.max(0, Math.ceil(Math.log10(period * leastRate) / 3)));
        return new Clock(Arrays.stream(stamps).map(stamp -> stamp / perSecond).toArray(), Kind.SHARED_SECONDS);
    }

    /** The usual step from one picture to the next. */
    public double period() {
        double[] steps = steps();
        return steps.length == 0 ? (!inSeconds() ? 1 : 1 / USUAL_RATE) : steps[(steps.length - 1) / 2];
    }

    /** Pictures a second. The usual steps are averaged, since containers round each to their own tick. */
    public double rate() {
        double period = period();
        return !inSeconds()
                ? USUAL_RATE
                : 1
                        / Arrays.stream(steps())
                                .filter(step -> Math.abs(step - period) < period / 2)
                                .average()
                                .orElse(period);
    }

    /** Whether pictures seem to be missing. */
    public boolean hasGaps() {
        double[] steps = steps();
        return steps.length > 0 && steps[steps.length - 1] > 1.5 * period();
    }

    boolean inSeconds() {
        return kind == Kind.OWN_SECONDS || kind == Kind.SHARED_SECONDS;
    }

    boolean shared() {
        return kind == Kind.SHARED_SECONDS || kind == Kind.SHARED_NUMBERS;
    }

    Clock fromZero() {
        return new Clock(Arrays.stream(ticks).map(tick -> tick - ticks[0]).toArray(), kind);
    }

    private double[] steps() {
        return IntStream.range(1, ticks.length)
                .mapToDouble(i -> ticks[i] - ticks[i - 1])
                .filter(step -> step > 0)
                .sorted()
                .toArray();
    }
}

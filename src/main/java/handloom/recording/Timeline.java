package handloom.recording;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Which picture of each camera belongs to each frame. Pictures are matched by time, so that one camera's dropped frame
 * does not put it out of step for good.
 *
 * @param pictures by camera and frame; -1 where a camera has none
 * @param seconds likewise, from the first frame
 */
public record Timeline(List<int[]> pictures, List<double[]> seconds, double framesPerSecond) {
    /** A picture that lies this many periods from every frame so far gets a frame of its own. */
    private static final double APART = 0.6;

    public static Timeline of(List<Clock> clocks) {
        Clock fullest = Collections.max(clocks, Comparator.comparingInt(clock -> clock.ticks().length));
        if (goByCount(clocks)) {
            int frames = fullest.ticks().length;
            return new Timeline(
                    clocks.stream()
                            .map(clock -> IntStream.range(0, frames)
                                    .map(i -> i < clock.ticks().length ? i : -1)
                                    .toArray())
                            .toList(),
                    Collections.nCopies(clocks.size(), seconds(fullest, fullest.ticks(), fullest.ticks()[0])),
                    fullest.rate());
        }
        List<Clock> aligned =
                overlap(clocks) ? clocks : clocks.stream().map(Clock::fromZero).toList();
        Clock reference = aligned.get(clocks.indexOf(fullest));
        double[] frames = reference.ticks();
        for (Clock clock : aligned) {
            frames = merged(frames, clock.ticks(), APART * reference.period());
        }
        double[] times = frames;
        List<int[]> pictures = new ArrayList<>();
        List<double[]> seconds = new ArrayList<>();
        for (Clock clock : aligned) {
            int[] own = assign(clock.ticks(), times);
            pictures.add(own);
            seconds.add(seconds(
                    clock,
                    IntStream.range(0, own.length)
                            .mapToDouble(frame -> own[frame] < 0 ? times[frame] : clock.ticks()[own[frame]])
                            .toArray(),
                    times[0]));
        }
        return new Timeline(List.copyOf(pictures), List.copyOf(seconds), fullest.rate());
    }

    private static double[] seconds(Clock clock, double[] ticks, double start) {
        double rate = clock.rate();
        return IntStream.range(0, ticks.length)
                .mapToDouble(frame -> clock.inSeconds() ? ticks[frame] - start : frame / rate)
                .toArray();
    }

    public int frameCount() {
        return pictures.getFirst().length;
    }

    /** With one camera moved: its frame N shows what its frame N + offset did. */
    public Timeline shifted(int camera, int offset) {
        int[] old = pictures.get(camera);
        List<int[]> moved = new ArrayList<>(pictures);
        moved.set(
                camera,
                IntStream.range(0, old.length)
                        .map(frame -> (long) frame + offset >= 0 && (long) frame + offset < old.length
                                ? old[frame + offset]
                                : -1)
                        .toArray());
        return new Timeline(List.copyOf(moved), seconds, framesPerSecond);
    }

    /** Synchronised cameras often state rates or first numbers that differ; equal counts outweigh that. */
    private static boolean goByCount(List<Clock> clocks) {
        Clock first = clocks.getFirst();
        if (clocks.size() == 1
                || clocks.stream().map(Clock::inSeconds).distinct().count() > 1) {
            return true;
        }
        if (clocks.stream().allMatch(Clock::shared)) {
            return false;
        }
        double[] pattern = first.fromZero().ticks();
        return clocks.stream().allMatch(clock -> Arrays.equals(clock.fromZero().ticks(), pattern))
                || clocks.stream().allMatch(clock -> clock.ticks().length == pattern.length && !clock.hasGaps());
    }

    /** Clocks that have no moment in common cannot be the same clock. */
    private static boolean overlap(List<Clock> clocks) {
        return clocks.stream()
                .allMatch(a -> clocks.stream().allMatch(b -> a.ticks()[0] <= b.ticks()[b.ticks().length - 1]));
    }

    private static double[] merged(double[] frames, double[] ticks, double apart) {
        return DoubleStream.concat(
                        Arrays.stream(frames),
                        Arrays.stream(ticks).filter(tick -> Math.abs(frames[nearest(frames, tick)] - tick) > apart))
                .sorted()
                .toArray();
    }

    private static int[] assign(double[] ticks, double[] frames) {
        int[] pictures = new int[frames.length];
        Arrays.fill(pictures, -1);
        for (int picture = 0; picture < ticks.length; picture++) {
            int frame = nearest(frames, ticks[picture]);
            int rival = pictures[frame];
            if (rival < 0 || Math.abs(ticks[picture] - frames[frame]) < Math.abs(ticks[rival] - frames[frame])) {
                pictures[frame] = picture;
            }
        }
        return pictures;
    }

    private static int nearest(double[] sorted, double value) {
        int found = Arrays.binarySearch(sorted, value);
        if (found >= 0) {
            return found;
        }
        int above = -found - 1;
        return above == sorted.length || (above > 0 && value - sorted[above - 1] <= sorted[above] - value)
                ? above - 1
                : above;
    }
}

package handloom.formats.labels;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Deals frames 80 to 20. All views of a frame go to the same side. */
final class Splits {
    private static final int PARTS = 5;

    /** Long enough that few frames lie near the other side. */
    private static final double BLOCK_SECONDS = 10;

    private Splits() {}

    /** The fifth of the frames that is set aside. */
    static Set<Integer> validation(int[] frames, ExportOptions.Split split, long seed, double framesPerSecond) {
        if (split == ExportOptions.Split.NONE || frames.length < 2) {
            return Set.of();
        }
        double seconds = (frames[frames.length - 1] - frames[0]) / framesPerSecond;
        int blocks = split == ExportOptions.Split.SHUFFLE
                ? frames.length
                : Math.min(frames.length, PARTS * Math.max(1, (int) (seconds / BLOCK_SECONDS / PARTS)));
        List<Integer> order = IntStream.range(0, blocks).boxed().collect(Collectors.toCollection(ArrayList::new));
        // Random alone starts alike for neighbouring seeds.
        Collections.shuffle(order, new Random(new SplittableRandom(seed).nextLong()));
        Set<Integer> chosen = Set.copyOf(order.subList(0, Math.max(1, Math.round((float) blocks / PARTS))));
        return IntStream.range(0, frames.length)
                .filter(i -> chosen.contains((int) ((long) i * blocks / frames.length)))
                .mapToObj(i -> frames[i])
                .collect(Collectors.toSet());
    }
}

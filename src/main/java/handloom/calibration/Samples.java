package handloom.calibration;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Summaries of lists. */
final class Samples {
    private Samples() {}

    /** Infinite where there are no values, so that the lack of evidence never wins a comparison of errors. */
    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.POSITIVE_INFINITY : sorted[sorted.length / 2];
    }

    static double rms(DoubleStream values) {
        return Math.sqrt(values.map(value -> value * value).average().orElse(0));
    }

    /** At most {@code count} items, evenly spread. */
    static <T> List<T> spread(List<T> items, int count) {
        return items.size() <= count
                ? items
                : IntStream.range(0, count)
                        .mapToObj(i -> items.get((int) ((long) i * items.size() / count)))
                        .toList();
    }

    /** The item with the lowest score, scoring each once. */
    static <T> Optional<T> best(Stream<T> items, ToDoubleFunction<T> score) {
        return items.map(item -> Map.entry(item, score.applyAsDouble(item)))
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }
}

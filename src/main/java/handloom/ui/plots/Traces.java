package handloom.ui.plots;

import handloom.session.Span;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines of a plot, a value a frame, measured a little at a time and kept. One thread at a time may use it. */
final class Traces {
    private final float[][] values;
    private final BitSet measured = new BitSet();
    private @Nullable Summary summary;

    Traces(int lines, int frameCount) {
        values = new float[lines][frameCount];
        forget(new Span(0, frameCount - 1));
    }

    void forget(Span span) {
        measured.clear(span.first(), span.last() + 1);
        for (float[] line : values) {
            Arrays.fill(line, span.first(), span.last() + 1, Float.NaN);
        }
        summary = null;
    }

    /** Measures the frames that are new, from the first on, while there is time. Returns whether none is left. */
    boolean measure(Span span, IntFunction<double[]> probe, BooleanSupplier timeLeft) {
        for (int frame = measured.nextClearBit(span.first());
                frame <= span.last();
                frame = measured.nextClearBit(frame)) {
            if (!timeLeft.getAsBoolean()) {
                return false;
            }
            double[] found = probe.apply(frame);
            for (int line = 0; line < values.length; line++) {
                values[line][frame] = (float) found[line];
            }
            measured.set(frame);
            summary = null;
        }
        return true;
    }

    List<Float> at(int frame) {
        return Stream.of(values).map(line -> line[frame]).toList();
    }

    /** In at most so many columns. */
    Summary summary(Span span, int columns) {
        int count = Math.min(columns, span.size());
        if (summary == null || !summary.span().equals(span) || summary.columns() != count) {
            summary = new Summary(values, span, count);
        }
        return summary;
    }
}

package handloom.ui.plots;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.session.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class TracesTest {
    private static final int FRAMES = 1_000_000;
    private static final Span ALL = new Span(0, FRAMES - 1);

    @Test
    void oneFrameInAMillionShowsAndIsFoundAgain() {
        Traces traces = new Traces(2, FRAMES);
        traces.measure(
                ALL,
                frame -> new double[] {
                    frame == 777_777 ? 50 : 2, frame < 500_000 ? Double.NaN : frame == 600_001 ? -9 : 1
                },
                () -> true);
        Summary summary = traces.summary(ALL, 1290);
        int spike = summary.columnOf(777_777);

        assertThat(summary.columns()).isEqualTo(1290);
        assertThat(summary.highs().at(0, spike)).isEqualTo(50);
        assertThat(summary.lows().at(0, spike)).isEqualTo(2);
        assertThat(summary.highs().at(1, 0)).isNaN();
        assertThat(summary.highs().frame(spike - 3, spike + 3)).hasValue(777_777);
        assertThat(summary.lows().frame(-3, 2000)).hasValue(600_001);
        assertThat(summary.lows().beyond(0)).isEqualTo(-9);
    }

    @Test
    void eachFrameLiesInItsColumn() {
        Random random = new Random(6);
        Traces traces = new Traces(1, 5000);
        for (int trial = 0; trial < 200; trial++) {
            Span span = Span.between(random.nextInt(5000), random.nextInt(5000));
            Summary summary = traces.summary(span, 1 + random.nextInt(1500));
            int frame = span.first() + random.nextInt(span.size());

            assertThat(frame)
                    .isBetween(summary.start(summary.columnOf(frame)), summary.start(summary.columnOf(frame) + 1) - 1);
            assertThat(summary.start(summary.columns())).isEqualTo(span.last() + 1);
        }
    }

    @Test
    void framesAreMeasuredOnceUntilTheyAreForgotten() {
        Traces traces = new Traces(1, 100);
        List<Integer> asked = new ArrayList<>();
        IntFunction<double[]> probe = frame -> {
            asked.add(frame);
            return new double[] {asked.size()};
        };

        assertThat(traces.measure(new Span(10, 13), probe, () -> asked.size() < 2))
                .isFalse();
        assertThat(traces.measure(new Span(9, 13), probe, () -> true)).isTrue();
        assertThat(traces.summary(new Span(9, 13), 1).highs().at(0, 0)).isEqualTo(5);
        traces.forget(Span.of(11));
        assertThat(traces.at(11)).containsExactly(Float.NaN);
        traces.measure(new Span(9, 13), probe, () -> true);

        assertThat(asked).containsExactly(10, 11, 9, 12, 13, 11);
        assertThat(traces.summary(new Span(9, 13), 1).highs().at(0, 0)).isEqualTo(6);
    }
}

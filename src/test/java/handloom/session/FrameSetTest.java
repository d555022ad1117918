package handloom.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FrameSetTest {
    private static final Span ALL = new Span(0, 299);

    @Test
    void agreesWithABitSet() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            BitSet a = random(random);
            BitSet b = random(random);
            FrameSet first = FrameSet.where(ALL, a::get);
            FrameSet second = FrameSet.where(ALL, b::get);

            assertThat(first.frames().toArray()).isEqualTo(a.stream().toArray());
            assertThat(first.size()).isEqualTo(a.cardinality());
            assertThat(first.plus(second)).isEqualTo(FrameSet.where(ALL, f -> a.get(f) || b.get(f)));
            assertThat(first.minus(second)).isEqualTo(FrameSet.where(ALL, f -> a.get(f) && !b.get(f)));
            assertThat(first.intersection(second)).isEqualTo(FrameSet.where(ALL, f -> a.get(f) && b.get(f)));
            assertThat(first.difference(second)).isEqualTo(FrameSet.where(ALL, f -> a.get(f) != b.get(f)));
            assertThat(FrameSet.where(ALL, first::contains)).isEqualTo(first);
            int frame = random.nextInt(300);
            Span cut = new Span(frame, frame + random.nextInt(30));
            assertThat(first.minus(cut)).isEqualTo(first.minus(FrameSet.of(cut)));
            Span next = first.spanFrom(frame, 1);
            Span previous = first.spanFrom(frame, -1);
            assertThat(next == null ? -1 : Math.max(frame, next.first())).isEqualTo(a.nextSetBit(frame));
            assertThat(previous == null ? -1 : Math.min(frame, previous.last())).isEqualTo(a.previousSetBit(frame));
        }
    }

    @Test
    void mergesSpansThatTouch() {
        assertThat(FrameSet.of(List.of(new Span(7, 9), new Span(0, 2), new Span(3, 5), Span.of(8)))
                        .spans())
                .containsExactly(new Span(0, 5), new Span(7, 9));
    }

    private static BitSet random(Random random) {
        BitSet bits = new BitSet();
        for (int i = random.nextInt(8); i > 0; i--) {
            int first = random.nextInt(280);
            bits.set(first, first + random.nextInt(21));
        }
        return bits;
    }
}

package handloom.session;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of frames, held as spans. */
public final class FrameSet {
    public static final FrameSet EMPTY = new FrameSet(new int[0]);

    /** Rising: a span's first frame, the frame after its last, and so on. */
    private final int[] edges;

    private FrameSet(int[] edges) {
        this.edges = edges;
    }

    public static FrameSet of(Span span) {
        return new FrameSet(new int[] {span.first(), span.last() + 1});
    }

    /** The union of spans in any order. */
    public static FrameSet of(Collection<Span> spans) {
        int[] edges = new int[2 * spans.size()];
        int count = 0;
        for (Span span :
                spans.stream().sorted(Comparator.comparingInt(Span::first)).toList()) {
            if (count > 0 && span.first() <= edges[count - 1]) {
                edges[count - 1] = Math.max(edges[count - 1], span.last() + 1);
            } else {
                edges[count++] = span.first();
                edges[count++] = span.last() + 1;
            }
        }
        return new FrameSet(Arrays.copyOf(edges, count));
    }

    /** The frames of a span that pass a test. */
    public static FrameSet where(Span span, IntPredicate test) {
        IntStream.Builder edges = IntStream.builder();
        boolean inside = false;
        for (int frame = span.first(); frame <= span.last() + 1; frame++) {
            if (inside != (frame <= span.last() && test.test(frame))) {
                edges.add(frame);
                inside = !inside;
            }
        }
        return new FrameSet(edges.build().toArray());
    }

    public FrameSet filter(IntPredicate test) {
        return of(spans().stream()
                .flatMap(span -> where(span, test).spans().stream())
                .toList());
    }

    public boolean isEmpty() {
        return edges.length == 0;
    }

    /** The number of frames. */
    public int size() {
        int size = 0;
        for (int i = 0; i < edges.length; i += 2) {
            size += edges[i + 1] - edges[i];
        }
        return size;
    }

    public List<Span> spans() {
        return IntStream.range(0, edges.length / 2).mapToObj(this::span).toList();
    }

    public IntStream frames() {
        return spans().stream().flatMapToInt(span -> IntStream.rangeClosed(span.first(), span.last()));
    }

    public boolean contains(int frame) {
        return edgesUpTo(frame) % 2 == 1;
    }

    /** The span that holds a frame. */
    public @Nullable Span spanAt(int frame) {
        int passed = edgesUpTo(frame);
        return passed % 2 == 1 ? span(passed / 2) : null;
    }

    /** The span that holds a frame, or else the nearest one after it (step 1) or before it (step -1). */
    public @Nullable Span spanFrom(int frame, int step) {
        int passed = edgesUpTo(frame);
        int index = passed % 2 == 1 || step > 0 ? passed / 2 : passed / 2 - 1;
        return index >= 0 && index < edges.length / 2 ? span(index) : null;
    }

    public boolean overlaps(Span span) {
        Span next = spanFrom(span.first(), 1);
        return next != null && next.first() <= span.last();
    }

    public FrameSet plus(FrameSet other) {
        return other.isEmpty() ? this : combined(other, 0b1110);
    }

    public FrameSet minus(FrameSet other) {
        return other.isEmpty() ? this : combined(other, 0b0010);
    }

    /** By block copies, since the tracker does this for every frame that it finishes. */
    public FrameSet minus(Span span) {
        int before = edgesUpTo(span.first() - 1);
        int through = edgesUpTo(span.last() + 1);
        int[] result = new int[before + before % 2 + through % 2 + edges.length - through];
        System.arraycopy(edges, 0, result, 0, before);
        System.arraycopy(edges, through, result, before + before % 2 + through % 2, edges.length - through);
        if (before % 2 == 1) {
            result[before] = span.first();
        }
        if (through % 2 == 1) {
            result[before + before % 2] = span.last() + 1;
        }
        return new FrameSet(result);
    }

    public FrameSet intersection(FrameSet other) {
        return combined(other, 0b1000);
    }

    /** The frames in one set but not in both. */
    public FrameSet difference(FrameSet other) {
        return combined(other, 0b0110);
    }

    /** Every span longer by a margin at both ends, within the recording's frames. */
    public FrameSet widened(int margin, int frameCount) {
        return of(spans().stream()
                .map(span ->
                        new Span(Math.max(0, span.first() - margin), Math.min(frameCount - 1, span.last() + margin)))
                .toList());
    }

    private Span span(int index) {
        return new Span(edges[2 * index], edges[2 * index + 1] - 1);
    }

    private int edgesUpTo(int frame) {
        int found = Arrays.binarySearch(edges, frame);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** Bit 1 of the truth table is for frames in this set alone, bit 2 for the other alone, and bit 3 for both. */
    private FrameSet combined(FrameSet other, int truthTable) {
        int[] result = new int[edges.length + other.edges.length];
        int count = 0;
        int i = 0;
        int j = 0;
        while (i < edges.length || j < other.edges.length) {
            int mine = i < edges.length ? edges[i] : Integer.MAX_VALUE;
            int theirs = j < other.edges.length ? other.edges[j] : Integer.MAX_VALUE;
            i += mine <= theirs ? 1 : 0;
            j += theirs <= mine ? 1 : 0;
            if (((truthTable >> (i % 2 + 2 * (j % 2))) & 1) != count % 2) {
                result[count++] = Math.min(mine, theirs);
            }
        }
        return new FrameSet(Arrays.copyOf(result, count));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FrameSet set && Arrays.equals(edges, set.edges);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(edges);
    }

    @Override
    public String toString() {
        return spans().toString();
    }
}

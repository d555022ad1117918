package handloom.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value per frame. A changed copy shares every untouched chunk with its original, which is what makes
 * snapshots, undo and saving cheap in a long recording.
 */
final class FrameMap<T> {
    static final int CHUNK = 128;

    private final int frameCount;
    private final Object[][] chunks;

    private FrameMap(int frameCount, Object[][] chunks) {
        this.frameCount = frameCount;
        this.chunks = chunks;
    }

    static <T> FrameMap<T> empty(int frameCount) {
        return new FrameMap<>(frameCount, new Object[(frameCount + CHUNK - 1) / CHUNK][]);
    }

    int frameCount() {
        return frameCount;
    }

    /** Null also outside the recording. */
    @SuppressWarnings("unchecked")
    @Nullable
    T get(int frame) {
        Object[] chunk = frame < 0 || frame >= frameCount ? null : chunks[frame / CHUNK];
        return chunk == null ? null : (T) chunk[frame % CHUNK];
    }

    boolean has(int frame) {
        return get(frame) != null;
    }

    FrameMap<T> with(int frame, @Nullable T value) {
        return Objects.equals(get(frame), value)
                ? this
                : edit().set(frame, value).done();
    }

    /** With another map's values in some frames. */
    FrameMap<T> with(FrameSet frames, FrameMap<T> source) {
        Editor editor = edit();
        frames.frames()
                .filter(frame -> !Objects.equals(get(frame), source.get(frame)))
                .forEach(frame -> editor.set(frame, source.get(frame)));
        return editor.done();
    }

    FrameMap<T> without(FrameSet frames) {
        return with(frames, empty(frameCount));
    }

    /** The first frame, going from {@code from} by {@code step}, whose value passes; else -1 or the frame count. */
    int find(int from, int step, Predicate<T> test) {
        int frame = from;
        while (frame >= 0 && frame < frameCount) {
            T value = get(frame);
            if (value != null && test.test(value)) {
                return frame;
            }
            if (chunks[frame / CHUNK] == null) {
                frame = frame / CHUNK * CHUNK + (step > 0 ? CHUNK : -1);
            } else {
                frame += step;
            }
        }
        return step > 0 ? frameCount : -1;
    }

    FrameSet frames() {
        return differences(empty(frameCount));
    }

    @SuppressWarnings("ReferenceEquality") // Maps share the chunks that are unchanged.
    FrameSet differences(FrameMap<T> other) {
        List<Span> spans = new ArrayList<>();
        for (int index = 0; index < chunks.length; index++) {
            if (chunks[index] != other.chunks[index]) {
                spans.addAll(FrameSet.where(chunkSpan(index), frame -> !Objects.equals(get(frame), other.get(frame)))
                        .spans());
            }
        }
        return FrameSet.of(spans);
    }

    Span chunkSpan(int index) {
        return new Span(index * CHUNK, Math.min(frameCount, (index + 1) * CHUNK) - 1);
    }

    Editor edit() {
        return new Editor();
    }

    /** Makes many changes for the price of one copy of each chunk. */
    final class Editor {
        private final FrameMap<T> result = new FrameMap<>(frameCount, chunks.clone());

        @Nullable
        T get(int frame) {
            return result.get(frame);
        }

        @SuppressWarnings("ReferenceEquality") // A chunk that is still shared is copied first.
        Editor set(int frame, @Nullable T value) {
            int index = Objects.checkIndex(frame, frameCount) / CHUNK;
            Object[] chunk = result.chunks[index];
            if (chunk == chunks[index]) {
                chunk = chunk == null ? new Object[CHUNK] : chunk.clone();
                result.chunks[index] = chunk;
            }
            chunk[frame % CHUNK] = value;
            return this;
        }

        FrameMap<T> done() {
            return result;
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public boolean equals(@Nullable Object other) {
        return other instanceof FrameMap<?> map
                && frameCount == map.frameCount
                && differences((FrameMap<T>) map).isEmpty();
    }

    @Override
    public int hashCode() {
        return frames().hashCode();
    }

    @Override
    public String toString() {
        return frames().toString();
    }
}

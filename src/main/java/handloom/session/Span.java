package handloom.session;

/** Frames {@code first} to {@code last}, both included. */
public record Span(int first, int last) {
    public Span {
        if (last < first) {
            throw new IllegalArgumentException("no frames from " + first + " to " + last);
        }
    }

    public static Span of(int frame) {
        return new Span(frame, frame);
    }

    /** The frames from one to the other, in either order. */
    public static Span between(int a, int b) {
        return new Span(Math.min(a, b), Math.max(a, b));
    }

    public int size() {
        return last - first + 1;
    }

    public boolean contains(int frame) {
        return frame >= first && frame <= last;
    }

    /** As in a sentence: "frame 3" or "frames 3 to 9". */
    public String description() {
        return first == last ? "frame " + first : "frames " + first + " to " + last;
    }
}

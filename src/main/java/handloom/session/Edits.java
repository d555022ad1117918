package handloom.session;

import handloom.geometry.Box;
import handloom.hand.Side;
import handloom.session.Edit.DrawnBox;
import handloom.session.Edit.Mark;
import handloom.session.Edit.Pin;
import handloom.session.Edit.Point;
import handloom.tracking.Guidance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the edits of a session, indexed by frame. Immutable. */
public final class Edits {
    private static final Span ANY = Span.of(0);

    private final FrameMap<Set<Point>> points;
    private final Map<Mark, FrameSet> marks;

    /** @param marks the frames, never none, of each {@link #kind} of mark */
    Edits(FrameMap<Set<Point>> points, Map<Mark, FrameSet> marks) {
        this.points = points;
        this.marks = Map.copyOf(marks);
    }

    static Edits none(int frameCount) {
        return new Edits(FrameMap.empty(frameCount), Map.of());
    }

    /** What marks that differ only in their frames have in common. */
    static Mark kind(Mark mark) {
        return mark.over(ANY);
    }

    /** In the order of their first frames. */
    public List<Edit> all() {
        Stream<Edit> spans = marks.entrySet().stream()
                .flatMap(entry -> entry.getValue().spans().stream().map(entry.getKey()::over));
        return Stream.concat(points.frames().frames().boxed().flatMap(frame -> pointsAt(frame).stream()), spans)
                .sorted(Comparator.comparingInt(edit -> edit.span().first()))
                .toList();
    }

    /** The boxes and pins of a frame, and the whole of each mark that covers it. */
    public List<Edit> at(int frame) {
        List<Edit> found = new ArrayList<>(pointsAt(frame));
        marks.forEach((kind, frames) -> {
            Span span = frames.spanAt(frame);
            if (span != null) {
                found.add(kind.over(span));
            }
        });
        return found;
    }

    public FrameSet approved(Side side) {
        return frames(new Edit.Approved(side, ANY));
    }

    public FrameSet absent(Side side) {
        return frames(new Edit.Absent(side, ANY));
    }

    public FrameSet hidden(Side side, int camera) {
        return frames(new Edit.Hidden(side, camera, ANY));
    }

    public FrameSet interpolated(Side side, int camera) {
        return frames(new Edit.Interpolated(side, camera, ANY));
    }

    public FrameSet swapped() {
        return frames(new Edit.Swapped(ANY));
    }

    public FrameSet discarded() {
        return frames(new Edit.Discarded(ANY));
    }

    /** "Absent from here": up to the hand's next box or approved span, or to the end. */
    public Edit.Absent absentFrom(int frame, Side side) {
        Span approved = approved(side).spanFrom(frame + 1, 1);
        int end = Math.min(nextBox(frame + 1, 1, side), approved == null ? Integer.MAX_VALUE : approved.first());
        return new Edit.Absent(side, new Span(frame, Math.max(frame, end - 1)));
    }

    /** The interpolation from the view's last drawn box up to this frame to its next one, if it has both. */
    public Optional<Edit.Interpolated> interpolationAround(int frame, Side side, int camera) {
        int before = points.find(frame, -1, here -> box(here, side, camera) != null);
        int after = points.find(frame + 1, 1, here -> box(here, side, camera) != null);
        return before < 0 || after == points.frameCount()
                ? Optional.empty()
                : Optional.of(new Edit.Interpolated(side, camera, new Span(before, after)));
    }

    @Nullable
    Box drawnBox(int frame, Side side, int camera) {
        return box(pointsAt(frame), side, camera);
    }

    @Nullable
    Box interpolatedBox(int frame, Side side, int camera) {
        if (!interpolated(side, camera).contains(frame)) {
            return null;
        }
        return interpolationAround(frame, side, camera)
                .map(around -> {
                    Span span = around.span();
                    Box a = Objects.requireNonNull(drawnBox(span.first(), side, camera));
                    Box b = Objects.requireNonNull(drawnBox(span.last(), side, camera));
                    double share = (frame - span.first()) / (span.size() - 1.0);
                    return new Box(
                            a.x0() + share * (b.x0() - a.x0()),
                            a.y0() + share * (b.y0() - a.y0()),
                            a.x1() + share * (b.x1() - a.x1()),
                            a.y1() + share * (b.y1() - a.y1()));
                })
                .orElse(null);
    }

    private static @Nullable Box box(Set<Point> here, Side side, int camera) {
        for (Point point : here) {
            if (point instanceof DrawnBox drawn && drawn.side() == side && drawn.camera() == camera) {
                return drawn.box();
            }
        }
        return null;
    }

    Guidance guidance(int frame, Side side) {
        Map<Integer, Box> boxes = new TreeMap<>();
        int hiddenViews = 0;
        for (Edit edit : at(frame)) {
            if (edit instanceof DrawnBox drawn && drawn.side() == side) {
                boxes.put(drawn.camera(), drawn.box());
            } else if (edit instanceof Edit.Hidden hidden && hidden.side() == side) {
                hiddenViews |= 1 << hidden.camera();
            }
        }
        return new Guidance(boxes, hiddenViews, absent(side).contains(frame));
    }

    boolean hasBox(int frame, Side side) {
        return has(pointsAt(frame), DrawnBox.class, side);
    }

    /** In a fixed order, so that solving them always gives the same hand. */
    List<Pin> pins(int frame, Side side) {
        return pointsAt(frame).stream()
                .filter(point -> point instanceof Pin && point.side() == side)
                .map(Pin.class::cast)
                .sorted(Comparator.comparingInt(Pin::camera).thenComparing(Pin::keypoint))
                .toList();
    }

    /** The first frame from {@code from} on with a box of this hand; -1 or the frame count where there is none. */
    int nextBox(int from, int step, Side side) {
        return next(from, step, DrawnBox.class, side);
    }

    int next(int from, int step, Class<? extends Point> type, Side side) {
        return points.find(from, step, here -> has(here, type, side));
    }

    private static boolean has(Set<Point> here, Class<? extends Point> type, Side side) {
        return here.stream().anyMatch(point -> type.isInstance(point) && point.side() == side);
    }

    /** The frames in which the tracker leaves this hand alone. */
    FrameSet frozen(Side side) {
        return approved(side).plus(absent(side));
    }

    FrameSet frames(Mark kind) {
        return marks.getOrDefault(kind, FrameSet.EMPTY);
    }

    Set<Point> pointsAt(int frame) {
        return Objects.requireNonNullElse(points.get(frame), Set.of());
    }

    FrameMap<Set<Point>> points() {
        return points;
    }

    Map<Mark, FrameSet> marks() {
        return marks;
    }

    /** The frames in which the marks that pass a test differ from those of other edits. */
    FrameSet changedMarks(Edits other, Predicate<Mark> test) {
        return Stream.concat(marks.keySet().stream(), other.marks.keySet().stream())
                .filter(test)
                .map(kind -> frames(kind).difference(other.frames(kind)))
                .reduce(FrameSet.EMPTY, FrameSet::plus);
    }

    /** The frames in which the boxes and pins that pass a test differ from those of other edits. */
    FrameSet changedPoints(Edits other, Predicate<Point> test) {
        return points.differences(other.points)
                .filter(frame -> !pointsAt(frame).stream()
                        .filter(test)
                        .collect(Collectors.toSet())
                        .equals(other.pointsAt(frame).stream().filter(test).collect(Collectors.toSet())));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Edits edits && points.equals(edits.points) && marks.equals(edits.marks);
    }

    @Override
    public int hashCode() {
        return 31 * points.hashCode() + marks.hashCode();
    }

    @Override
    public String toString() {
        return all().toString();
    }
}

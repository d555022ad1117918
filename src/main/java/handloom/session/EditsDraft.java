package handloom.session;

import handloom.session.Edit.Mark;
import handloom.session.Edit.Point;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Edits being changed, with the rules by which a new one displaces those that it contradicts. */
final class EditsDraft {
    private final FrameMap<Set<Point>>.Editor points;
    private final Map<Mark, FrameSet> marks;

    EditsDraft(Edits edits) {
        points = edits.points().edit();
        marks = new HashMap<>(edits.marks());
    }

    Edits done() {
        return new Edits(points.done(), marks);
    }

    void add(Edit edit) {
        if (edit instanceof Point point) {
            Span absence = frames(new Edit.Absent(point.side(), point.span())).spanAt(point.frame());
            if (absence != null) {
                remove(new Edit.Absent(point.side(), new Span(point.frame(), absence.last())));
            }
            remove(new Edit.Hidden(point.side(), point.camera(), point.span()));
            removePoints(point.span(), other -> samePlace(point, other));
        } else if (edit instanceof Edit.Swapped) {
            swap(FrameSet.of(edit.span()));
            return;
        } else if (edit instanceof Edit.Absent absent) {
            removePoints(edit.span(), point -> point.side() == absent.side());
        } else if (edit instanceof Edit.Hidden hidden) {
            removePoints(edit.span(), point -> point.side() == hidden.side() && point.camera() == hidden.camera());
        }
        put(edit);
    }

    /** Adds an edit and displaces nothing. */
    void put(Edit edit) {
        switch (edit) {
            case Point point -> change(point.frame(), here -> Stream.concat(here, Stream.of(point)));
            case Mark mark -> set(mark, frames(mark).plus(FrameSet.of(mark.span())));
        }
    }

    void remove(Edit edit) {
        switch (edit) {
            case Point point -> removePoints(point.span(), other -> samePlace(point, other));
            case Edit.Swapped swapped -> swap(frames(swapped).intersection(FrameSet.of(edit.span())));
            case Mark mark -> set(mark, frames(mark).minus(mark.span()));
        }
    }

    private void swap(FrameSet frames) {
        frames.frames().forEach(frame -> change(frame, here -> here.map(Point::swapped)));
        Map<Mark, FrameSet> before = Map.copyOf(marks);
        before.forEach((kind, own) -> set(kind, kind instanceof Edit.OfHand ? own.minus(frames) : own));
        before.forEach((kind, own) -> {
            if (kind instanceof Edit.OfHand ofHand && ofHand.swapped() instanceof Mark other) {
                set(other, frames(other).plus(own.intersection(frames)));
            }
        });
        Mark swapped = new Edit.Swapped(Span.of(0));
        set(swapped, frames(swapped).difference(frames));
    }

    private static boolean samePlace(Point a, Point b) {
        boolean sameKind = a instanceof Edit.Pin pin
                ? b instanceof Edit.Pin other && pin.keypoint() == other.keypoint()
                : b instanceof Edit.DrawnBox;
        return sameKind && a.side() == b.side() && a.camera() == b.camera();
    }

    private void removePoints(Span span, Predicate<Point> test) {
        for (int frame = span.first(); frame <= span.last(); frame++) {
            if (points.get(frame) != null) {
                change(frame, here -> here.filter(test.negate()));
            }
        }
    }

    private void change(int frame, UnaryOperator<Stream<Point>> change) {
        Set<Point> before = Objects.requireNonNullElse(points.get(frame), Set.of());
        Set<Point> after = change.apply(before.stream()).collect(Collectors.toUnmodifiableSet());
        if (!after.equals(before)) {
            points.set(frame, after.isEmpty() ? null : after);
        }
    }

    private FrameSet frames(Mark mark) {
        return marks.getOrDefault(Edits.kind(mark), FrameSet.EMPTY);
    }

    private void set(Mark mark, FrameSet frames) {
        marks.compute(Edits.kind(mark), (_, _) -> frames.isEmpty() ? null : frames);
    }
}

package handloom.ui.review;

import handloom.hand.Side;
import handloom.session.Edit;
import handloom.session.FrameSet;
import handloom.ui.common.Changes;
import handloom.ui.common.Palette;
import handloom.ui.common.Words;
import handloom.ui.document.SessionViewModel;
import handloom.ui.editing.EditViewModel;
import handloom.ui.timeline.TimeAxis;
import handloom.ui.timeline.TimelineLane;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;

/** One hand through time: a bar for its state, under it a line where approved, and its edits on top. */
public final class HandLane implements TimelineLane {
    private static final double HEIGHT = 26;
    private static final double BAR_TOP = 3;
    private static final double BAR_HEIGHT = 16;
    private static final double MIDDLE = BAR_TOP + BAR_HEIGHT / 2;
    private static final double DIAMOND = 5;

    private final Side side;
    private final SessionViewModel document;
    private final ReviewViewModel review;
    private final EditViewModel editing;
    private FrameSet doubtful = FrameSet.EMPTY;

    public HandLane(Side side, SessionViewModel document, ReviewViewModel review, EditViewModel editing) {
        this.side = side;
        this.document = document;
        this.review = review;
        this.editing = editing;
        review.doubts().subscribe(_ -> doubtful = review.doubtful(side));
        Changes.on(document.timeline()::redraw, editing.selected());
    }

    @Override
    public double height() {
        return HEIGHT;
    }

    @Override
    public void paint(GraphicsContext graphics, TimeAxis axis, Color ink) {
        boolean current = document.hand().get() == side;
        Color colour = Palette.of(side);
        graphics.setFill(current ? colour : Palette.faded(colour, 0.16));
        graphics.fillRoundRect(8, BAR_TOP, axis.left() - 16, BAR_HEIGHT, 6, 6);
        graphics.setFill(current ? Palette.BACKDROP : ink);
        graphics.fillText(Words.capitalised(side.label()), 16, MIDDLE);

        Overview.Frames frames = review.overview().get().of(side);
        graphics.setFill(Palette.faded(ink, 0.07));
        graphics.fillRect(axis.left(), BAR_TOP, axis.width(), BAR_HEIGHT);
        fill(graphics, axis, frames.tracked(), Palette.faded(colour, 0.6), BAR_TOP, BAR_HEIGHT);
        fill(graphics, axis, doubtful.intersection(frames.tracked()), Palette.DOUBTFUL, BAR_TOP, BAR_HEIGHT);
        fill(graphics, axis, frames.lost(), Palette.DOUBTFUL, MIDDLE - 1, 2);
        fill(graphics, axis, frames.approved(), Palette.APPROVED, BAR_TOP + BAR_HEIGHT - 2, 6);

        List<Edit> edits = visibleEdits(axis).toList();
        edits.stream().filter(Edit.Mark.class::isInstance).forEach(mark -> paintMark(graphics, axis, mark, ink));
        double lastX = Double.NEGATIVE_INFINITY;
        for (Edit edit : edits) {
            double x = axis.x(edit.span().first() + 0.5);
            // An import can put a box in every frame; one diamond stands for those that it covers.
            if (edit instanceof Edit.Point && x > lastX + DIAMOND) {
                paintDiamond(graphics, x, DIAMOND, ink);
                lastX = x;
            }
        }
        editing.selected()
                .get()
                .filter(edit -> edit instanceof Edit.Point && edit.concerns(side) && axis.shows(edit.span()))
                .ifPresent(edit -> paintDiamond(graphics, axis.x(edit.span().first() + 0.5), DIAMOND + 3, ink));
    }

    @Override
    public void pressed() {
        document.hand().set(side);
    }

    /** Selects the nearest diamond within reach, or else the shortest mark under the mouse. */
    @Override
    public void clicked(TimeAxis axis, double x) {
        ToDoubleFunction<Edit> distance = edit -> Math.abs(axis.x(edit.span().first() + 0.5) - x);
        visibleEdits(axis)
                .filter(edit -> edit.span().contains(document.frame())
                        || (edit.span().size() == 1 && distance.applyAsDouble(edit) <= DIAMOND))
                .min(Comparator.<Edit>comparingInt(edit -> edit.span().size()).thenComparingDouble(distance))
                .ifPresent(editing::select);
    }

    private Stream<Edit> visibleEdits(TimeAxis axis) {
        return review.overview().get().edits().stream().filter(edit -> edit.concerns(side) && axis.shows(edit.span()));
    }

    private static void fill(
            GraphicsContext graphics, TimeAxis axis, FrameSet frames, Color colour, double top, double height) {
        graphics.setFill(colour);
        frames.spans().forEach(span -> axis.fill(graphics, span, top, height));
    }

    /** A grey band with its name, where that fits. */
    private void paintMark(GraphicsContext graphics, TimeAxis axis, Edit mark, Color ink) {
        boolean covers = mark instanceof Edit.Absent || mark instanceof Edit.Discarded;
        boolean selected = editing.selected().get().equals(Optional.of(mark));
        graphics.setFill(Color.gray(0.4, covers ? 0.85 : 0.35));
        axis.fill(graphics, mark.span(), BAR_TOP, BAR_HEIGHT);
        graphics.setFill(Palette.faded(ink, selected ? 1 : 0.6));
        axis.fill(graphics, mark.span(), BAR_TOP, selected ? 3 : 1.5);
        String name = Words.kind(mark);
        double left = Math.max(axis.left(), axis.x(mark.span().first()));
        if (Math.min(axis.left() + axis.width(), axis.x(mark.span().last() + 1.0)) - left > 7 * name.length() + 12) {
            graphics.setFill(covers ? Color.WHITE : ink);
            graphics.fillText(name, left + 9, MIDDLE + 1);
        }
    }

    private static void paintDiamond(GraphicsContext graphics, double x, double radius, Color ink) {
        double[] xs = {x - radius, x, x + radius, x};
        double[] ys = {MIDDLE, MIDDLE - radius, MIDDLE, MIDDLE + radius};
        graphics.setFill(ink);
        graphics.fillPolygon(xs, ys, 4);
        graphics.setStroke(ink.invert());
        graphics.strokePolygon(xs, ys, 4);
    }
}

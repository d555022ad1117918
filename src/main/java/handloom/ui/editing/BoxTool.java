package handloom.ui.editing;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.hand.Side;
import handloom.session.Edit;
import handloom.session.Label;
import handloom.synthetic.Gesture;
import handloom.ui.camera.DisplayOptions;
import handloom.ui.camera.Framing;
import handloom.ui.camera.Pointer;
import handloom.ui.camera.Sketch;
import handloom.ui.camera.Tool;
import handloom.ui.common.Palette;
import handloom.ui.common.Words;
import handloom.ui.document.FrameViewModel;
import handloom.ui.document.SessionViewModel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Cursor;

/**
 * Draws, moves and resizes boxes. Edges resize; a tag, or the inside of a drawn box, moves; anywhere else, or with
 * Shift, a drag draws a new box for the current hand.
 */
public final class BoxTool implements Tool {
    private static final double TAG_WIDTH = 40;

    private final SessionViewModel document;
    private final FrameViewModel frame;
    private final EditViewModel editing;
    private final DisplayOptions options;

    public BoxTool(SessionViewModel document, FrameViewModel frame, EditViewModel editing, DisplayOptions options) {
        this.document = document;
        this.frame = frame;
        this.editing = editing;
        this.options = options;
    }

    @Override
    public Gesture at(Pointer pointer) {
        Side hand = document.hand().get();
        List<Label> labels = pointer.shift() || !options.shows(options.boxes())
                ? List.of()
                : Stream.of(hand, hand.other())
                        .flatMap(side -> frame.label(pointer.camera(), side).stream())
                        .toList();
        for (Label label : labels) {
            Box box = pointer.placement().toScreen(label.box());
            boolean drawn = label.source() == Label.Source.DRAWN;
            // The other hand's box must not catch a drag that is meant to draw this hand's beside it.
            Optional<Grip> edge = Grip.onEdge(box, pointer.point()).filter(_ -> label.side() == hand);
            if (edge.isPresent()) {
                return new Reshaping(pointer, label, edge.get());
            }
            Box tag = new Box(box.x0(), box.y0() - Sketch.TAG_HEIGHT, box.x0() + TAG_WIDTH, box.y0());
            if (label.side() == hand && (tag.contains(pointer.point()) || (drawn && box.contains(pointer.point())))) {
                return new Reshaping(pointer, label, Grip.WHOLE);
            }
        }
        return new Drawing(
                pointer,
                labels.stream()
                        .filter(label -> label.box().contains(pointer.pixel()))
                        .findFirst());
    }

    private abstract class BoxGesture implements Gesture {
        final Pointer start;
        private final Optional<Label> under;
        private final int frameNumber = frame.shown().get().frame();

        BoxGesture(Pointer start, Optional<Label> under) {
            this.start = start;
            this.under = under;
        }

        /** Opposite corners, in image pixels. */
        abstract List<Vec2> corners(Pointer pointer);

        abstract String undoName();

        private Optional<Edit.DrawnBox> box(Pointer pointer) {
            return pointer.box(corners(pointer))
                    .map(box -> new Edit.DrawnBox(
                            frameNumber, start.camera(), document.hand().get(), box));
        }

        @Override
        public void drag(Pointer pointer) {
            document.playback().goTo(frameNumber);
            editing.draftBox().set(box(pointer));
        }

        @Override
        public void release(Pointer pointer) {
            box(pointer).ifPresentOrElse(box -> editing.draw(box, undoName()), this::cancel);
        }

        @Override
        public void click() {
            under.ifPresent(label -> document.hand().set(label.side()));
            editing.selected()
                    .set(under.filter(label -> label.source() == Label.Source.DRAWN)
                            .map(editing::asEdit));
        }

        @Override
        public void cancel() {
            editing.draftBox().set(Optional.empty());
        }
    }

    private final class Drawing extends BoxGesture {
        Drawing(Pointer start, Optional<Label> under) {
            super(start, under);
        }

        @Override
        public Cursor cursor() {
            return Cursor.CROSSHAIR;
        }

        /** Guides to line the box up by, and the name of the hand where the eye already is. */
        @Override
        public void hint(Sketch sketch) {
            Vec2 pixel = start.pixel();
            Box image = start.imageBounds();
            if (image.contains(pixel) && !options.bare().get()) {
                Side hand = document.hand().get();
                sketch.pen(Palette.faded(Palette.of(hand), 0.45), 1);
                sketch.line(new Vec2(0, pixel.y()), new Vec2(image.x1(), pixel.y()));
                sketch.line(new Vec2(pixel.x(), 0), new Vec2(pixel.x(), image.y1()));
                sketch.tag(
                        start.point().plus(new Vec2(10, -8)),
                        Words.capitalised(hand.label()) + " hand",
                        Palette.of(hand),
                        Palette.BACKDROP);
            }
        }

        @Override
        List<Vec2> corners(Pointer pointer) {
            return List.of(start.pixel(), pointer.pixel());
        }

        @Override
        String undoName() {
            return "Draw box";
        }
    }

    private final class Reshaping extends BoxGesture {
        private final Box box;
        private final Grip grip;

        Reshaping(Pointer start, Label label, Grip grip) {
            super(start, Optional.of(label));
            box = label.box();
            this.grip = grip;
        }

        @Override
        public Cursor cursor() {
            return grip.cursor();
        }

        @Override
        List<Vec2> corners(Pointer pointer) {
            Framing.Placement placement = pointer.placement();
            Vec2 moved = pointer.point().minus(placement.toScreen(start.pixel()));
            return grip.dragged(placement.toScreen(box), moved).stream()
                    .map(placement::toPixel)
                    .toList();
        }

        @Override
        String undoName() {
            return grip.equals(Grip.WHOLE) ? "Move box" : "Resize box";
        }
    }
}

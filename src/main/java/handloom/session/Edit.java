package handloom.session;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;

/** Something that a person has said about the recording. Cameras go by their position in the rig. */
public sealed interface Edit {
    Span span();

    /** The same edit in other frames; one at a single frame goes to the first of them. */
    Edit over(Span newSpan);

    /** What the undo menu calls making it. */
    String description();

    default boolean concerns(Side side) {
        return !(this instanceof OfHand edit) || edit.side() == side;
    }

    /** An edit about one hand. */
    sealed interface OfHand extends Edit {
        Side side();

        /** The same edit, about the other hand. */
        Edit swapped();
    }

    /** An edit about one hand in one view. */
    sealed interface InView extends OfHand {
        int camera();
    }

    /** An edit at one place in one picture. It replaces the last one of its kind there. */
    sealed interface Point extends InView {
        int frame();

        @Override
        Point swapped();

        @Override
        default Span span() {
            return Span.of(frame());
        }
    }

    /** An edit over frames. Marks of one kind merge where they touch, and any part of one can be removed. */
    sealed interface Mark extends Edit {
        @Override
        Mark over(Span newSpan);
    }

    /** Exported exactly as drawn; tracking restarts from it in both directions. */
    record DrawnBox(int frame, int camera, Side side, Box box) implements Point {
        @Override
        public DrawnBox over(Span newSpan) {
            return new DrawnBox(newSpan.first(), camera, side, box);
        }

        @Override
        public DrawnBox swapped() {
            return new DrawnBox(frame, camera, side.other(), box);
        }

        @Override
        public String description() {
            return "Draw box";
        }
    }

    /** A keypoint held at a pixel; neighbouring frames blend to it. */
    record Pin(int frame, int camera, Side side, Keypoint keypoint, Vec2 pixel) implements Point {
        @Override
        public Pin over(Span newSpan) {
            return new Pin(newSpan.first(), camera, side, keypoint, pixel);
        }

        @Override
        public Pin swapped() {
            return new Pin(frame, camera, side.other(), keypoint, pixel);
        }

        @Override
        public String description() {
            return "Pin keypoint";
        }
    }

    /** The hand is not there. It takes the hand's boxes and pins with it; a later box ends it. */
    record Absent(Side side, Span span) implements Mark, OfHand {
        @Override
        public Absent over(Span newSpan) {
            return new Absent(side, newSpan);
        }

        @Override
        public Absent swapped() {
            return new Absent(side.other(), span);
        }

        @Override
        public String description() {
            return "Mark absent";
        }
    }

    /** One camera cannot see the hand: that view is neither used nor labelled. */
    record Hidden(Side side, int camera, Span span) implements Mark, InView {
        @Override
        public Hidden over(Span newSpan) {
            return new Hidden(side, camera, newSpan);
        }

        @Override
        public Hidden swapped() {
            return new Hidden(side.other(), camera, span);
        }

        @Override
        public String description() {
            return "Mark hidden";
        }
    }

    /** One view's boxes move evenly from each drawn box to the next, whatever the tracker makes of the hand. */
    record Interpolated(Side side, int camera, Span span) implements Mark, InView {
        @Override
        public Interpolated over(Span newSpan) {
            return new Interpolated(side, camera, newSpan);
        }

        @Override
        public Interpolated swapped() {
            return new Interpolated(side.other(), camera, span);
        }

        @Override
        public String description() {
            return "Interpolate boxes";
        }
    }

    /** The hand's labels are right, and nothing changes them until this is removed. */
    record Approved(Side side, Span span) implements Mark, OfHand {
        @Override
        public Approved over(Span newSpan) {
            return new Approved(side, newSpan);
        }

        @Override
        public Approved swapped() {
            return new Approved(side.other(), span);
        }

        @Override
        public String description() {
            return "Approve";
        }
    }

    /** Left and right were mistaken for each other. Their edits change sides too; swapping again takes it back. */
    record Swapped(Span span) implements Mark {
        @Override
        public Swapped over(Span newSpan) {
            return new Swapped(newSpan);
        }

        @Override
        public String description() {
            return "Swap left and right";
        }
    }

    /** The frames are left out of exports. */
    record Discarded(Span span) implements Mark {
        @Override
        public Discarded over(Span newSpan) {
            return new Discarded(newSpan);
        }

        @Override
        public String description() {
            return "Discard frames";
        }
    }
}

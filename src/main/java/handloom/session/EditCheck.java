package handloom.session;

import handloom.BadInputException;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.hand.Side;
import java.util.List;
import java.util.Objects;

/** Refuses edits that make no sense, each with a line that says why. */
public final class EditCheck {
    private EditCheck() {}

    /** Checks an edit against a recording alone, so that it can be refused before a session exists. */
    public static void inRecording(Edit edit, Rig rig, int frameCount) {
        if (edit.span().first() < 0 || edit.span().last() >= frameCount) {
            throw new BadInputException("the recording has " + new Span(0, frameCount - 1).description() + ", not "
                    + edit.span().description());
        }
        if (!(edit instanceof Edit.InView inView)) {
            return;
        }
        if (inView.camera() < 0 || inView.camera() >= rig.size()) {
            throw new BadInputException("the recording has no camera " + inView.camera());
        }
        List<Camera> inFrame = rig.at(edit.span().first());
        Camera camera = (inFrame.isEmpty() ? rig.cameras() : inFrame).get(inView.camera());
        int width = camera.intrinsics().width();
        int height = camera.intrinsics().height();
        // Tools put the image's edge anywhere from the centre of its outer pixels to one pixel beyond.
        Box image = new Box(-1, -1, width, height);
        String outside = " is outside the " + width + "x" + height + " image of " + camera.name();
        if (edit instanceof Edit.DrawnBox drawn) {
            Box box = drawn.box();
            String name = "the box in " + edit.span().description();
            if (!(box.width() > 0 && box.height() > 0)) {
                throw new BadInputException(name + " is empty: X1 and Y1 must be greater than X0 and Y0");
            }
            if (!box.intersection(image).equals(box)) {
                throw new BadInputException(name + outside);
            }
        } else if (edit instanceof Edit.Pin pin && !image.contains(pin.pixel())) {
            throw new BadInputException("the keypoint" + outside);
        }
    }

    /** Checks that an added edit has what it builds on. */
    static void supported(Edit edit, Snapshot before, Edits after) {
        if (edit instanceof Edit.Pin pin && before.withPin(pin) == null) {
            throw new BadInputException("there is no tracked " + pin.side().label() + " hand to pin at that place in "
                    + edit.span().description());
        }
        if (edit instanceof Edit.Interpolated wanted) {
            for (int end : new int[] {edit.span().first(), edit.span().last()}) {
                if (after.drawnBox(end, wanted.side(), wanted.camera()) == null
                        && after.interpolatedBox(end, wanted.side(), wanted.camera()) == null) {
                    throw new BadInputException("to interpolate, draw a box for the "
                            + wanted.side().label() + " hand in this view both before and after "
                            + edit.span().description());
                }
            }
        }
    }

    /** Checks that nothing changes in frames that stay approved. */
    static void sparesApproved(Edits before, Edits after, int cameras) {
        for (Side side : Side.values()) {
            FrameSet changed = before.changedPoints(after, point -> point.side() == side)
                    .plus(before.changedMarks(after, mark -> mark.concerns(side) && !(mark instanceof Edit.Approved)));
            FrameSet swapped = before.swapped().difference(after.swapped());
            FrameSet approved =
                    before.approved(side).intersection(after.approved(side).plus(swapped));
            for (int camera = 0; camera < cameras; camera++) {
                int view = camera;
                changed = changed.plus(after.interpolated(side, view)
                        .intersection(approved)
                        .filter(frame -> !Objects.equals(
                                before.interpolatedBox(frame, side, view), after.interpolatedBox(frame, side, view))));
            }
            Span clash = changed.intersection(approved).spanFrom(0, 1);
            if (clash != null) {
                throw new BadInputException(
                        "the " + side.label() + " hand is approved in " + clash.description() + "; reopen it first");
            }
        }
    }
}

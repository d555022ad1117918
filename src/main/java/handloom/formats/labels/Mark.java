package handloom.formats.labels;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Circle;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandOutline;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Label;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One hand in one picture, ready to be written.
 *
 * @param box in the chosen shape, with pixel centres at whole numbers
 * @param circle only where that shape was chosen
 * @param hand null where there is only a box
 */
record Mark(
        Side side, Box box, Label.Source source, @Nullable Circle circle, Labels.@Nullable Hand3d hand, Camera camera) {
    /** A keypoint with COCO's visibility: 0 outside the image or unknown, 1 hidden by the hand itself, 2 in view. */
    record Point(Vec2 pixel, int visibility) {
        static final Point NONE = new Point(new Vec2(0, 0), 0);
    }

    static Mark of(Label label, Labels.@Nullable Hand3d hand, Camera camera, ExportOptions.BoxShape shape) {
        Box box = label.box();
        if (shape == ExportOptions.BoxShape.TIGHT) {
            return new Mark(label.side(), box, label.source(), null, hand, camera);
        }
        Circle circle = hand == null || label.source() != Label.Source.TRACKED
                ? new Circle(box.centre(), Math.max(box.width(), box.height()) / 2)
                : Circle.around(hand.points().values().stream()
                        .map(camera::project)
                        .filter(Objects::nonNull)
                        .toList());
        return new Mark(
                label.side(),
                circle.square(),
                label.source(),
                shape == ExportOptions.BoxShape.CIRCLE ? circle : null,
                hand,
                camera);
    }

    /** The name of a hand's class in every format that has classes. */
    static String className(Side side) {
        return side.label() + "_hand";
    }

    /** For formats that measure from the image's corner instead of its first pixel's centre; clipped to the image. */
    Box boxFromCorner() {
        return new Box(box.x0() + 0.5, box.y0() + 0.5, box.x1() + 0.5, box.y1() + 0.5)
                .intersection(new Box(
                        0, 0, camera.intrinsics().width(), camera.intrinsics().height()));
    }

    /** The usual 21, by ordinal. */
    List<Point> points() {
        if (hand == null) {
            return Collections.nCopies(Keypoint.ESTIMATED, Point.NONE);
        }
        Hand pose = hand.pose();
        HandOutline outline = pose == null ? null : new HandOutline(pose);
        Vec3 eye = camera.position();
        List<Point> points = new ArrayList<>();
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            Vec2 pixel = pixel(Keypoint.values()[k]);
            points.add(
                    pixel == null ? Point.NONE : new Point(pixel, outline != null && outline.hidden(k, eye) ? 1 : 2));
        }
        return points;
    }

    /** Null unless the keypoint is known and lies in the image. */
    @Nullable
    Vec2 pixel(Keypoint keypoint) {
        Vec3 point = hand == null ? null : hand.points().get(keypoint);
        Vec2 pixel = point == null ? null : camera.project(point);
        return pixel != null && camera.intrinsics().bounds().contains(pixel) ? pixel : null;
    }
}

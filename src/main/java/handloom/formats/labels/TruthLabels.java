package handloom.formats.labels;

import handloom.formats.Truth;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Label;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A data set's own keypoints, with boxes made from them. */
record TruthLabels(Rig rig, Truth truth) implements Labels {
    /** How far the skin lies outside the keypoints. */
    private static final double FLESH_MM = 10;

    @Override
    public boolean includes(int frame, boolean labelledOnly) {
        return !labelledOnly || truth.keypoints().frames().contains(frame);
    }

    @Override
    public List<Hand3d> hands(int frame) {
        List<Hand3d> hands = new ArrayList<>();
        for (Side side : Side.values()) {
            Map<Keypoint, Vec3> points = truth.keypoints().at(frame, side);
            if (!points.isEmpty()) {
                hands.add(new Hand3d(
                        side,
                        points,
                        null,
                        side == Side.RIGHT ? truth.palmNormals().get(frame) : null));
            }
        }
        return hands;
    }

    @Override
    public List<Label> boxes(int frame) {
        List<Hand3d> hands = hands(frame);
        List<Camera> cameras = rig.at(frame);
        List<Label> boxes = new ArrayList<>();
        for (int index = 0; index < cameras.size(); index++) {
            Camera camera = cameras.get(index);
            for (Hand3d hand : hands) {
                List<Vec3> seen =
                        hand.points().values().stream().filter(camera::sees).toList();
                if (2 * seen.size() > hand.points().size()) {
                    boxes.add(new Label(
                            index, hand.side(), box(hand.points().values(), camera), Label.Source.TRACKED, null));
                }
            }
        }
        return boxes;
    }

    private static Box box(Collection<Vec3> points, Camera camera) {
        List<Vec2> pixels = points.stream()
                .map(camera.cameraFromWorld()::apply)
                .flatMap(point -> Stream.of(Vec3.X, Vec3.Y)
                        .flatMap(
                                axis -> Stream.of(point.plus(axis.times(FLESH_MM)), point.minus(axis.times(FLESH_MM)))))
                .map(camera.intrinsics()::project)
                .filter(Objects::nonNull)
                .toList();
        return Box.around(pixels).intersection(camera.intrinsics().bounds());
    }
}

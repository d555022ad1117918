package handloom.synthetic;

import handloom.formats.Keypoints3d;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandOutline;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.session.FrameSet;
import handloom.session.Span;
import handloom.tracking.PoseSolver;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hand motion that a real headset recorded, as seen from the wearer's head: x right, y down, z ahead.
 *
 * @param cameras the real lenses, in that frame
 * @param frames our skeleton fitted to each hand's recorded keypoints; none where the headset's pose is unknown
 */
public record Performance(String name, List<Camera> cameras, List<List<Hand>> frames) {
    /** No hand is this far from midway between its last and next frame, unless its label is wrong. */
    private static final double GLITCH_MM = 9;

    /** From a moving rig whose world has y up, and the keypoints recorded in that world. */
    public static Performance of(String name, Rig rig, Keypoints3d recorded) {
        List<Camera> first = rig.cameras();
        Vec3 ahead = Vec3.mean(first.stream()
                .map(camera -> camera.cameraFromWorld().rotation().inverse().apply(Vec3.Z))
                .toArray(Vec3[]::new));
        Vec3 eyes = Vec3.mean(first.stream().map(Camera::position).toArray(Vec3[]::new));
        Rigid worldFromHead = new Rigid(Rotation.looking(ahead, Vec3.Y.times(-1)), eyes);
        List<Camera> cameras = first.stream()
                .map(camera -> camera.at(camera.cameraFromWorld().times(worldFromHead)))
                .toList();
        Rigid headFromFirstCamera = cameras.getFirst().cameraFromWorld().inverse();
        HandShape shape = shape(recorded);
        return new Performance(
                name,
                cameras,
                IntStream.rangeClosed(0, recorded.frames().last())
                        .parallel()
                        .mapToObj(frame -> rig.at(frame).isEmpty()
                                ? List.<Hand>of()
                                : hands(
                                        recorded,
                                        frame,
                                        shape,
                                        headFromFirstCamera.times(
                                                rig.at(frame).getFirst().cameraFromWorld())))
                        .toList());
    }

    /** The generic hand, with a middle finger as long as the recorded one. */
    private static HandShape shape(Keypoints3d recorded) {
        int frame = recorded.frames().first();
        Map<Keypoint, Vec3> hand =
                recorded.at(frame, recorded.at(frame, Side.LEFT).isEmpty() ? Side.RIGHT : Side.LEFT);
        Vec3[] actual = points(hand, Rigid.IDENTITY);
        Vec3[] generic = new Hand(Side.RIGHT, HandShape.GENERIC, Skeleton.relaxedPose(Rigid.IDENTITY)).keypoints();
        ToDoubleFunction<Vec3[]> length =
                points -> IntStream.rangeClosed(Keypoint.MIDDLE_PIP.ordinal(), Keypoint.MIDDLE_TIP.ordinal())
                        .mapToDouble(k -> points[k].distance(points[Keypoint.parent(k)]))
                        .sum();
        return HandShape.GENERIC.withScale(length.applyAsDouble(actual) / length.applyAsDouble(generic));
    }

    private static List<Hand> hands(Keypoints3d recorded, int frame, HandShape shape, Rigid headFromWorld) {
        return Arrays.stream(Side.values())
                .filter(side -> !recorded.at(frame, side).isEmpty())
                .map(side -> PoseSolver.fit(side, shape, points(recorded.at(frame, side), headFromWorld)))
                .toList();
    }

    private static Vec3[] points(Map<Keypoint, Vec3> known, Rigid transform) {
        Vec3[] points = new Vec3[Keypoint.COUNT];
        known.forEach((keypoint, point) -> points[keypoint.ordinal()] = transform.apply(point));
        return points;
    }

    /** Every stretch of that length in which both hands are in view throughout, and the labels have no glitch. */
    Stream<Performance> stretches(int length) {
        return FrameSet.where(
                        new Span(0, frames.size() - 1),
                        frame -> frames.get(frame).stream().filter(this::inView).count() == 2 && !jumps(frame))
                .spans()
                .stream()
                .flatMap(span -> IntStream.rangeClosed(span.first(), span.last() - length + 1)
                        .boxed())
                .map(first ->
                        new Performance(name + " from frame " + first, cameras, frames.subList(first, first + length)));
    }

    Performance only(Side side) {
        return new Performance(
                name,
                cameras,
                frames.stream()
                        .map(hands -> hands.stream()
                                .filter(hand -> hand.side() == side)
                                .toList())
                        .toList());
    }

    private boolean jumps(int frame) {
        List<Hand> before = frames.get(Math.max(0, frame - 1));
        List<Hand> after = frames.get(Math.min(frames.size() - 1, frame + 1));
        return before.size() == 2
                && after.size() == 2
                && IntStream.range(0, 2).anyMatch(i -> {
                    Vec3 midway = Vec3.mean(before.get(i).keypoints())
                            .lerp(Vec3.mean(after.get(i).keypoints()), 0.5);
                    return midway.distance(Vec3.mean(frames.get(frame).get(i).keypoints())) > GLITCH_MM;
                });
    }

    private boolean inView(Hand hand) {
        return cameras.stream().anyMatch(camera -> HandOutline.box(hand, camera) != null);
    }
}

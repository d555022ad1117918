package handloom.tracking;

import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.inference.HandCrops;
import handloom.inference.KeypointEstimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Made-up hands and rigs, and what a perfect network would see of them. */
final class Scenes {
    private Scenes() {}

    static Vec3 vector(Random random, double size) {
        return new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).times(size);
    }

    static Hand hand(Random random, HandShape shape) {
        double[] angles = new double[HandPose.ANGLES];
        Arrays.setAll(
                angles, i -> Skeleton.clamp(i, Skeleton.relaxed(i) + (i % 4 == 0 ? 0.1 : 0.3) * random.nextGaussian()));
        for (int last = 7; last < angles.length; last += 4) {
            angles[last] = Skeleton.clamp(last, 0.6 * angles[last - 1]);
        }
        return new Hand(
                Side.values()[random.nextInt(2)],
                shape,
                new HandPose(new Rigid(Rotation.ofVector(vector(random, 2)), vector(random, 30)), angles));
    }

    /** Fisheye cameras on a ring, 600 mm from the origin and facing it. */
    static List<Camera> ring(int count) {
        Intrinsics intrinsics = new Intrinsics(640, 480, 300, 300, 319.5, 239.5, new KannalaBrandtLens());
        return IntStream.range(0, count)
                .mapToObj(i -> {
                    Vec3 position = Rotation.about(Vec3.Y, 0.9 * i).apply(new Vec3(0, 0, -600));
                    return new Camera(
                            "cam" + i,
                            intrinsics,
                            new Rigid(Rotation.looking(position.times(-1), Vec3.Y), position).inverse());
                })
                .toList();
    }

    static KeypointEstimate estimate(CropCamera crop, Hand hand, double noise, Random random) {
        Vec3[] points = Arrays.copyOf(hand.keypoints(), Keypoint.ESTIMATED);
        double[] distances = Arrays.stream(points)
                .mapToDouble(point -> point.distance(crop.position()))
                .toArray();
        double mean = Arrays.stream(distances).sum() / distances.length;
        return new KeypointEstimate(
                Arrays.stream(points)
                        .map(point -> crop.project(point)
                                .plus(new Vec2(random.nextGaussian(), random.nextGaussian()).times(noise)))
                        .toArray(Vec2[]::new),
                Arrays.stream(distances)
                        .map(distance -> (distance - mean) / (2 * crop.halfWidth() * mean))
                        .toArray(),
                Arrays.stream(distances).map(_ -> 1).toArray(),
                1,
                hand.side() == Side.RIGHT ? 1 : 0);
    }

    static List<Observation> observe(List<Camera> cameras, Hand hand, double noise, Random random) {
        List<Observation> seen = new ArrayList<>();
        for (Camera camera : cameras) {
            CropCamera crop = HandCrops.around(camera.position(), hand.keypoints());
            seen.add(Observation.of(seen.size(), hand.side(), crop, estimate(crop, hand, noise, random)));
        }
        return seen;
    }

    static double errorMm(Hand one, Hand other) {
        Vec3[] a = one.keypoints();
        Vec3[] b = other.keypoints();
        return IntStream.range(0, a.length)
                        .mapToDouble(k -> a[k].distance(b[k]))
                        .sum()
                / a.length;
    }
}

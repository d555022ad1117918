package handloom.synthetic.dataset;

import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandFlesh;
import handloom.hand.HandMesh;
import handloom.hand.HandPose;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.synthetic.Gesture;
import handloom.tracking.PoseSolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joint angles to render: recorded ones, blends of them, and ones drawn within the joint limits. */
public final class Postures {
    private static final int MAX_FROM_PHOTOS = 3000;

    private final List<List<double[]>> sources = new ArrayList<>();

    /** @param recorded hands with a {@link #fit} to motion tables; like the photos, there may be none */
    public Postures(List<double[]> recorded, List<CropSample> photos) {
        int stride = 1 + photos.size() / MAX_FROM_PHOTOS;
        sources.add(recorded);
        sources.add(IntStream.range(0, photos.size() / stride)
                .parallel()
                .mapToObj(i -> fit(Side.LEFT, points(photos.get(i * stride))))
                .toList());
        sources.add(Arrays.stream(Gesture.values()).map(Gesture::angles).toList());
        sources.removeIf(List::isEmpty);
    }

    /** The angles that best match keypoints in any unit, of which only the wrist and the palm may be null. */
    public static double[] fit(Side side, @Nullable Vec3[] keypoints) {
        Vec3[] generic = new Hand(side, HandShape.GENERIC, HandMesh.bindPose()).keypoints();
        double factor = fingerLength(generic) / fingerLength(keypoints);
        @Nullable Vec3[] scaled = new Vec3[Keypoint.COUNT];
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            Vec3 point = keypoints[k];
            scaled[k] = point == null ? null : point.times(factor);
        }
        return PoseSolver.fit(side, HandShape.GENERIC, scaled).pose().angles();
    }

    private static double fingerLength(@Nullable Vec3[] keypoints) {
        return IntStream.range(Keypoint.THUMB_MCP.ordinal(), Keypoint.ESTIMATED)
                .filter(k -> Keypoint.parent(k) > 0)
                .mapToDouble(
                        k -> Objects.requireNonNull(keypoints[k]).distance(Objects.requireNonNull(keypoints[k - 1])))
                .sum();
    }

    private static Vec3[] points(CropSample photo) {
        float[] values = photo.keypoints();
        return IntStream.range(0, Keypoint.ESTIMATED)
                .mapToObj(k -> new Vec3(values[3 * k], values[3 * k + 1], values[3 * k + 2]))
                .toArray(Vec3[]::new);
    }

    /** Angles at which no digit runs through another. */
    double[] draw(Dice dice) {
        while (true) {
            double[] one = dice.chance(0.5) ? dice.pick(dice.pick(sources)) : invented(dice);
            double[] other = dice.chance(0.5) ? dice.pick(dice.pick(sources)) : invented(dice);
            double share = dice.chance(0.3) ? dice.between(0, 0.5) : 0;
            double noise = dice.between(0.02, 0.12);
            double[] angles = new double[HandPose.ANGLES];
            Arrays.setAll(
                    angles,
                    i -> Skeleton.clamp(
                            i, one[i] + share * (other[i] - one[i]) + dice.normal(i % 4 == 0 ? noise / 2 : noise)));
            if (!collides(angles)) {
                return angles;
            }
        }
    }

    /** Each finger is straight, curled, or bent much as its neighbour is. */
    private static double[] invented(Dice dice) {
        double[] angles = new double[HandPose.ANGLES];
        boolean signing = dice.chance(0.45);
        double base = Math.pow(dice.between(0, 1), 1.6);
        double middle = dice.chance(0.6) ? base : Math.pow(dice.between(0, 1), 1.6);
        double fan = dice.between(-0.35, 1.3);
        double[] open = Gesture.OPEN.angles();
        for (int first = 4; first < HandPose.ANGLES; first += 4) {
            if (signing && dice.chance(0.7)) {
                boolean curled = dice.chance(0.5);
                base = curled ? dice.between(0.4, 1) : dice.between(0, 0.25);
                middle = curled ? dice.between(0.75, 1) : dice.between(0, 0.15);
            }
            base += dice.normal(0.07);
            middle += dice.normal(0.06);
            angles[first] = open[first] * fan * (1.2 - Math.max(0, base));
            angles[first + 1] = Math.toRadians(-10 + 98 * base);
            angles[first + 2] = Math.toRadians(104 * middle);
            angles[first + 3] = angles[first + 2] * dice.between(0.3, 0.8);
        }
        double across = Math.pow(dice.between(0, 1), 1.3);
        angles[0] = Math.toRadians(dice.between(-32, 24));
        angles[1] = Math.toRadians(-24 + 58 * across + dice.normal(7));
        angles[2] = Math.toRadians(dice.between(-8, 22) + 40 * across * dice.between(0, 1));
        angles[3] = Math.toRadians(dice.between(-25, 25) + 60 * across * dice.between(0, 1));
        return angles;
    }

    private static boolean collides(double[] angles) {
        Vec3[] points = new Hand(Side.RIGHT, HandShape.GENERIC, new HandPose(Rigid.IDENTITY, angles)).keypoints();
        for (int a = Keypoint.THUMB_IP.ordinal(); a < Keypoint.ESTIMATED; a++) {
            for (int b = Keypoint.of((a - 1) / 4 + 1, 1); b < Keypoint.ESTIMATED && a % 4 != 1; b++) {
                double nearest = Math.min(
                        points[a].distance(points[b]),
                        points[a].lerp(points[a - 1], 0.5).distance(points[b].lerp(points[b - 1], 0.5)));
                if (b % 4 != 1 && nearest < 0.62 * (HandFlesh.GENERIC.radius(a) + HandFlesh.GENERIC.radius(b))) {
                    return true;
                }
            }
        }
        return false;
    }
}

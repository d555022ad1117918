package handloom.calibration;

import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bone lengths of a hand that a sensor measured, so that our skeleton can follow its points closely. */
final class SensorShape {
    // A sensor may define a joint very differently; no bone is stretched or shrunk by more than this factor.
    private static final double MAX_STRETCH = 1.7;

    private static final Vec3[] GENERIC =
            new Hand(Side.RIGHT, HandShape.GENERIC, Skeleton.relaxedPose(Rigid.IDENTITY)).keypoints();

    private SensorShape() {}

    /** Whether the known keypoints are enough to place a hand. */
    static boolean showsPalm(Predicate<Keypoint> known) {
        return known.test(Keypoint.INDEX_MCP)
                && known.test(Keypoint.PINKY_MCP)
                && (known.test(Keypoint.WRIST) || known.test(Keypoint.THUMB_CMC));
    }

    /** Its scale is in the samples' units; null if they have no palm or no bone. */
    static @Nullable HandShape of(List<Map<Keypoint, Vec3>> samples) {
        double[] ratios = IntStream.range(1, Keypoint.ESTIMATED)
                .mapToDouble(k -> ratio(samples, k, Keypoint.parent(k)))
                .toArray();
        double scale = Samples.median(Arrays.stream(ratios).filter(Double::isFinite));
        if (!Double.isFinite(scale) || samples.stream().noneMatch(sample -> showsPalm(sample::containsKey))) {
            return null;
        }
        double[] proportions = Arrays.copyOf(ratios, HandShape.PROPORTIONS);
        // Without a wrist, the palm is as long as it is wide, in proportion.
        double width = ratio(samples, Keypoint.INDEX_MCP.ordinal(), Keypoint.PINKY_MCP.ordinal());
        Arrays.setAll(
                proportions,
                i -> limited((Double.isFinite(proportions[i]) ? proportions[i] : i % 4 == 0 ? width : scale) / scale));
        proportions[HandShape.PALM_WIDTH] = limited(2
                * width
                / scale
                / (proportions[Keypoint.INDEX_MCP.ordinal() - 1] + proportions[Keypoint.PINKY_MCP.ordinal() - 1]));
        return new HandShape(scale, proportions);
    }

    private static double limited(double proportion) {
        return Math.max(1 / MAX_STRETCH, Math.min(MAX_STRETCH, proportion));
    }

    /** The typical distance between two keypoints over the generic hand's; infinite if no sample has both. */
    private static double ratio(List<Map<Keypoint, Vec3>> samples, int one, int other) {
        Keypoint[] names = Keypoint.values();
        return Samples.median(samples.stream()
                        .flatMap(sample -> Stream.ofNullable(sample.get(names[one]))
                                .flatMap(a -> Stream.ofNullable(sample.get(names[other]))
                                        .map(a::distance)))
                        .mapToDouble(distance -> distance))
                / GENERIC[one].distance(GENERIC[other]);
    }
}

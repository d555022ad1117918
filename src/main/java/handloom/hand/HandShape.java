package handloom.hand;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One person's hand against the generic one, which measures 90 mm from wrist to middle knuckle.
 *
 * @param proportions factors on top of the scale: at {@code k - 1} the length of the bone that ends in keypoint
 *     {@code k}, and last the width of the palm
 */
public record HandShape(double scale, double[] proportions) {
    public static final int PALM_WIDTH = 20;
    public static final int PROPORTIONS = 21;
    public static final HandShape GENERIC =
            new HandShape(1, IntStream.range(0, PROPORTIONS).mapToDouble(_ -> 1).toArray());

    public HandShape withScale(double newScale) {
        return new HandShape(newScale, proportions);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HandShape shape
                && Double.compare(scale, shape.scale) == 0
                && Arrays.equals(proportions, shape.proportions);
    }

    @Override
    public int hashCode() {
        return 31 * Double.hashCode(scale) + Arrays.hashCode(proportions);
    }
}

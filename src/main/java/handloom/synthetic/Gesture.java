package handloom.synthetic;

import java.util.Arrays;

/** Everyday shapes of a hand, as joint angles in degrees. */
public enum Gesture {
    OPEN(12, -14, 0, 0, 8, 2, 4, 3, 0, 2, 4, 3, -7, 2, 4, 3, -16, 2, 4, 3),
    RELAXED(2, -2, 12, 12, 4, 14, 18, 10, 0, 17, 22, 12, -3, 19, 25, 12, -8, 20, 24, 12),
    CLAW(10, 4, 20, 30, 8, 12, 52, 36, 0, 12, 54, 38, -6, 12, 54, 38, -14, 12, 50, 36),
    FIST(2, 14, 38, 48, 0, 76, 96, 55, 0, 80, 96, 55, 0, 82, 96, 55, 0, 84, 94, 55),
    POINT(4, 4, 18, 22, 4, 6, 6, 4, 0, 62, 88, 50, 0, 68, 92, 52, -2, 70, 90, 52),
    PINCH(2, 12, 18, 22, 3, 48, 48, 26, 0, 20, 20, 10, -5, 12, 16, 8, -13, 6, 12, 8),
    VICTORY(-6, 26, 36, 34, 12, 2, 4, 3, -6, 4, 4, 3, 0, 62, 90, 50, 0, 66, 88, 50);

    @SuppressWarnings("ImmutableEnumChecker") // only copies leave
    private final double[] degrees;

    Gesture(double... degrees) {
        this.degrees = degrees;
    }

    public double[] angles() {
        return Arrays.stream(degrees).map(Math::toRadians).toArray();
    }
}

package handloom.geometry;

/** Easing between two values. */
public final class Smooth {
    private Smooth() {}

    /** 0 at {@code zeroAt}, 1 at {@code oneAt}, which may be the smaller, and level at both. */
    public static double step(double zeroAt, double oneAt, double value) {
        double share = (value - zeroAt) / (oneAt - zeroAt);
        return share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share);
    }
}

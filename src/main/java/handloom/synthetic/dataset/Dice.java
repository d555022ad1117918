package handloom.synthetic.dataset;

import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Side;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The random choices behind samples. One thread owns it. */
public record Dice(RandomGenerator random) {
    public Dice(long seed) {
        this(new SplittableRandom(seed));
    }

    double between(double low, double high) {
        return low + (high - low) * random.nextDouble();
    }

    /** Evenly spread in its logarithm. */
    double scale(double low, double high) {
        return Math.exp(between(Math.log(low), Math.log(high)));
    }

    double normal(double deviation) {
        return deviation * random.nextGaussian();
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    double angle() {
        return between(-Math.PI, Math.PI);
    }

    Vec2 offset(double deviation) {
        return new Vec2(normal(deviation), normal(deviation));
    }

    Vec3 direction() {
        return new Vec3(normal(1), normal(1), normal(1)).unit();
    }

    Side side() {
        return chance(0.5) ? Side.LEFT : Side.RIGHT;
    }
}

package handloom.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CircleTest {
    @Test
    void holdsAllPointsAndNoOtherCentreDoesBetter() {
        Random random = new Random(3);
        for (int i = 0; i < 200; i++) {
            // On a coarse grid, so that some points coincide or lie in a line.
            List<Vec2> points = Stream.generate(() -> new Vec2(random.nextInt(6), random.nextInt(6)))
                    .limit(1 + i % 21)
                    .toList();
            Circle circle = Circle.around(points);
            assertThat(points).allMatch(circle::contains);
            Vec2 other = circle.centre().plus(new Vec2(random.nextGaussian(), random.nextGaussian()).times(0.01));
            assertThat(points).anyMatch(point -> point.distance(other) >= circle.radius());
        }
    }
}

package handloom.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LensTest {
    private static final double[] K6 = {-0.02, 0.03, -0.01, 0.001, 0.0001, -0.00001};

    /** A lens, and an angle off its axis up to which it must be one to one. */
    record Case(Lens lens, double degrees) {}

    static List<Case> lenses() {
        return List.of(
                new Case(BrownLens.IDEAL, 85),
                new Case(new BrownLens(-0.28, 0.07, 0.0002, 0.00002), 45),
                new Case(new BrownLens(0.09, -0.17, -0.003, -0.003, 0.01, 0.02, 0.01, 0.001), 35),
                new Case(new KannalaBrandtLens(-0.012, 0.021, -0.011, 0.0015), 110),
                new Case(new FishEye62Lens(K6, 0.002, -0.001), 100));
    }

    @ParameterizedTest
    @MethodSource("lenses")
    void unprojectingUndoesProjecting(Case example) {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            Vec3 direction =
                    direction(Math.toRadians(example.degrees()) * random.nextDouble(), 7 * random.nextDouble());
            Vec2 point = project(example.lens(), direction.times(1 + 999 * random.nextDouble()));
            assertThat(example.lens().unproject(point).distance(direction)).isLessThan(1e-8);
        }
    }

    @ParameterizedTest
    @MethodSource("lenses")
    void theAxisLandsInTheCentreAndNothingFromBehindDoes(Case example) {
        assertThat(project(example.lens(), Vec3.Z).norm()).isZero();
        assertThat(example.lens().unproject(new Vec2(0, 0))).isEqualTo(Vec3.Z);
        assertThat(project(example.lens(), new Vec3(0, 0, -1))).isNull();
    }

    @Test
    void brownDistortionMatchesItsFormula() {
        // r² = 0.05, so the radial factor is 1 + 0.005 - 0.0005.
        Vec2 point = project(new BrownLens(0.1, -0.2, 0.01, 0.02), new Vec3(2, 1, 10));
        assertThat(point.x()).isCloseTo(0.2 * 1.0045 + 2 * 0.01 * 0.02 + 0.02 * 0.13, within(1e-12));
        assertThat(point.y()).isCloseTo(0.1 * 1.0045 + 0.01 * 0.07 + 2 * 0.02 * 0.02, within(1e-12));
    }

    @Test
    void aPolynomialThatFoldsBackShowsNothingThere() {
        // At 50° this polynomial has come back to the middle of the image.
        assertThat(project(new BrownLens(0, -0.5), direction(Math.toRadians(50), 0)))
                .isNull();
    }

    @Test
    void aFisheyeSeesBehindItself() {
        assertThat(project(new KannalaBrandtLens(0.01), direction(2, 0)).x()).isCloseTo(2 + 0.01 * 8, within(1e-12));
    }

    @Test
    void fishEye62SwapsTheTangentialTerms() {
        Vec2 point = project(new FishEye62Lens(new double[6], 0.01, 0.02), direction(1, 0));
        assertThat(point.x()).isCloseTo(1 + 3 * 0.01, within(1e-12));
        assertThat(point.y()).isCloseTo(0.02, within(1e-12));
    }

    private static Vec3 direction(double offAxis, double around) {
        return new Vec3(Math.sin(offAxis) * Math.cos(around), Math.sin(offAxis) * Math.sin(around), Math.cos(offAxis));
    }

    private static Vec2 project(Lens lens, Vec3 point) {
        return new Intrinsics(1, 1, 1, 1, 0, 0, lens).project(point);
    }
}

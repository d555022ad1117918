package handloom.geometry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RigidTest {
    private static Vec3 vector(Random random, double size) {
        return new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).times(size);
    }

    private static Rigid rigid(Random random) {
        return new Rigid(Rotation.ofVector(vector(random, 2)), vector(random, 500));
    }

    @Property(seed = "1", tries = 300)
    void composesAndInverts(@ForAll long seed) {
        Random random = new Random(seed);
        Rigid a = rigid(random);
        Rigid b = rigid(random);
        Vec3 point = vector(random, 100);
        assertThat(a.times(b).apply(point).distance(a.apply(b.apply(point)))).isLessThan(1e-9);
        assertThat(a.inverse().apply(a.apply(point)).distance(point)).isLessThan(1e-9);
    }

    @Property(seed = "2", tries = 300)
    void survivesMatrixAndVectorForm(@ForAll long seed) {
        Rotation turn = rigid(new Random(seed)).rotation();
        Rotation viaMatrix = Rotation.ofAxes(turn.apply(Vec3.X), turn.apply(Vec3.Y), turn.apply(Vec3.Z));
        assertThat(viaMatrix.times(turn.inverse()).vector().norm()).isLessThan(1e-9);
        assertThat(Rotation.ofVector(turn.vector())
                        .times(turn.inverse())
                        .vector()
                        .norm())
                .isLessThan(1e-9);
    }

    @Test
    void extrapolatesThroughAHalfTurn() {
        Rotation next = Rotation.about(Vec3.Z, 3.0).slerp(Rotation.about(Vec3.Z, 3.2 - 2 * Math.PI), 2);
        assertThat(next.apply(Vec3.X).distance(new Vec3(Math.cos(3.4), Math.sin(3.4), 0)))
                .isLessThan(1e-9);
    }

    @Property(seed = "3", tries = 300)
    void raysThroughCropsMeetAtTheirPoint(@ForAll long seed) {
        Random random = new Random(seed);
        Vec3 point = vector(random, 50);
        List<Ray> rays = Stream.of(Vec3.X, Vec3.Y)
                .map(axis -> CropCamera.aimed(axis.times(800), axis.times(-1), vector(random, 1), 0.3))
                .map(crop -> crop.ray(crop.project(point)))
                .toList();
        assertThat(Ray.intersect(rays).distance(point)).isLessThan(1e-6);
    }
}

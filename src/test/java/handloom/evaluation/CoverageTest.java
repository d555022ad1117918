package handloom.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.List;
import org.junit.jupiter.api.Test;

class CoverageTest {
    /** A square pinhole with a field of 90 degrees: one face of a cube. */
    private static Camera face(Rotation cameraFromWorld, double x) {
        return new Camera(
                "cam",
                new Intrinsics(1001, 1001, 500, 500, 500, 500, BrownLens.IDEAL),
                new Rigid(cameraFromWorld, new Vec3(-x, 0, 0)));
    }

    @Test
    void aFaceOfACubeSeesASixthOfAllDirections() {
        Camera right = face(Rotation.about(Vec3.Y, -Math.PI / 2), 0);
        Coverage coverage = new Coverage(List.of(face(Rotation.IDENTITY, 0), right, right), Rotation.IDENTITY, 500);

        assertThat(coverage.share(0)).isCloseTo(4.0 / 6, within(0.003));
        assertThat(coverage.share(1)).isCloseTo(1.0 / 6, within(0.003));
        assertThat(coverage.share(2)).isCloseTo(1.0 / 6, within(0.003));
        assertThat(coverage.camerasAt(new Vec2(0, 0))).isEqualTo(1);
        assertThat(coverage.camerasAt(new Vec2(Math.PI / 2, 0))).isEqualTo(2);
        assertThat(coverage.camerasAt(new Vec2(-Math.PI / 2, 0))).isZero();
        assertThat(Math.toDegrees(coverage.widestAngle())).isCloseTo(135, within(1.0));
        assertThat(coverage.place(new Vec3(0, 70, 70)).distance(new Vec2(0, Math.PI / 4)))
                .isLessThan(1e-9);
    }

    @Test
    void twoCamerasMeetAheadOnlyBeyondHalfTheirBaseline() {
        List<Camera> pair = List.of(face(Rotation.IDENTITY, 1000), face(Rotation.IDENTITY, 1400));

        assertThat(new Coverage(pair, Rotation.IDENTITY, 190).camerasAt(new Vec2(0, 0)))
                .isZero();
        assertThat(new Coverage(pair, Rotation.IDENTITY, 210).camerasAt(new Vec2(0, 0)))
                .isEqualTo(2);
    }
}

package handloom.render;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.hand.Surface;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class Canvas3dTest {
    private static final int SIZE = 100;
    private static final Camera CAMERA =
            new Camera("cam", new Intrinsics(SIZE, SIZE, 100, 100, 49.5, 49.5, BrownLens.IDEAL), Rigid.IDENTITY);
    private static final int RED = 0xffff0000;
    private static final int GREEN = 0xff00ff00;

    private final Canvas3d canvas = new Canvas3d(CAMERA);

    private static Surface square(float half, float z) {
        return Surface.smooth(
                new float[] {-half, -half, z, -half, half, z, half, half, z, half, -half, z},
                new int[] {0, 1, 2, 0, 2, 3});
    }

    private int[] paint() {
        int[] pixels = new int[SIZE * SIZE];
        canvas.paint(pixels, 0);
        return pixels;
    }

    private static boolean reddish(int argb) {
        return (argb >> 16 & 255) > (argb >> 8 & 255) + 50;
    }

    @Test
    void theNearerSurfaceCoversExactlyItsPixels() {
        canvas.draw(square(10, 100), RED);
        canvas.draw(square(60, 200), GREEN);
        assertThat(Arrays.stream(paint()).filter(Canvas3dTest::reddish).count()).isEqualTo(20 * 20);
        assertThat(Arrays.stream(paint()).filter(argb -> argb != 0).count()).isEqualTo(60 * 60);
    }

    @Test
    void whatIsBehindTheCameraOrClearedIsNotDrawn() {
        canvas.draw(square(10, 100), RED);
        canvas.clear(CAMERA);
        canvas.draw(square(10, -100), RED);
        assertThat(paint()).containsOnly(0);
    }
}

package handloom.image;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Rigid;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CropSamplerTest {
    private static final Camera FISHEYE = new Camera(
            "cam", new Intrinsics(256, 256, 70, 70, 127.5, 127.5, new KannalaBrandtLens(0.01)), Rigid.IDENTITY);

    /** Red holds each pixel's x, and green its y. */
    private static View ramps() {
        Image image = Image.blank(256, 256, 3);
        for (int i = 0; i < 256 * 256; i++) {
            image.pixels()[3 * i] = (byte) i;
            image.pixels()[3 * i + 1] = (byte) (i >> 8);
        }
        return new View(0, FISHEYE, image);
    }

    @Test
    void eachPixelComesFromWhereItsRayLands() {
        Random random = new Random(1);
        for (int size : new int[] {20, 96}) {
            for (boolean mirrored : new boolean[] {false, true}) {
                CropCamera crop = CropCamera.aimed(Vec3.ZERO, new Vec3(1, 0.4, 0.5), new Vec3(0, 1, 1), 0.35);
                Image image = CropSampler.sample(ramps(), crop, size, true, mirrored);
                for (int i = 0; i < 100; i++) {
                    int x = random.nextInt(size);
                    int y = random.nextInt(size);
                    double u = (x + 0.5) / size;
                    Vec2 expected = FISHEYE.project(crop.ray(new Vec2(mirrored ? 1 - u : u, (y + 0.5) / size))
                            .at(1));
                    assertThat(new Vec2(image.value(x, y, 0), image.value(x, y, 1)).distance(expected))
                            .isLessThan(1.1);
                }
            }
        }
    }

    @Test
    void detailTooFineForTheCropEvensOut() {
        Image stripes = Image.blank(256, 256, 3);
        for (int i = 0; i < stripes.pixels().length; i++) {
            stripes.pixels()[i] = (byte) (i / 3 % 2 * 200);
        }
        for (double halfWidth : new double[] {0.7, 0.9, 1.1}) {
            CropCamera crop = CropCamera.aimed(Vec3.ZERO, Vec3.Z, new Vec3(1, 2, 0), halfWidth);
            Image image = CropSampler.sample(new View(0, FISHEYE, stripes), crop, 32, false, false);
            double squares = 0;
            for (int i = 0; i < 32 * 32; i++) {
                squares += Math.pow(image.grey(i) - 100, 2);
            }
            // One sample a pixel would be off by 100.
            assertThat(Math.sqrt(squares / (32 * 32))).isLessThan(35);
        }
    }

    @Test
    void whatTheCameraCannotSeeIsBlack() {
        Image image = CropSampler.sample(
                ramps(), CropCamera.aimed(Vec3.ZERO, new Vec3(0.1, 0, -1), Vec3.Y, 0.05), 32, false, false);
        assertThat(image.pixels()).containsOnly(0);
    }
}

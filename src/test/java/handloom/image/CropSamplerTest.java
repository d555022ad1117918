package handloom.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Rigid;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CropSamplerTest {
    private static final Camera FISHEYE = new Camera(
            "cam", new Intrinsics(256, 256, 70, 70, 127.5, 127.5, new KannalaBrandtLens(0.01)), Rigid.IDENTITY);

    /** Red holds twice each pixel's x from 128 on, and green twice its y from 100 on. */
    private static View ramps() {
        Image image = Image.blank(256, 256, 3);
        for (int i = 0; i < 256 * 256; i++) {
            image.pixels()[3 * i] = (byte) (2 * i);
            image.pixels()[3 * i + 1] = (byte) (2 * (i / 256 - 100));
        }
        return new View(0, FISHEYE, image);
    }

    @Test
    void eachPixelComesFromWhereItsRayLands() {
        Random random = new Random(1);
        for (int size : new int[] {20, 96}) {
            for (boolean mirrored : new boolean[] {false, true}) {
                CropCamera crop = CropCamera.aimed(Vec3.ZERO, new Vec3(1, 0.4, 0.5), new Vec3(0, 1, 1), 0.35);
                Image image = new CropSampler(size).sample(ramps(), crop, true, mirrored);
                for (int i = 0; i < 100; i++) {
                    int x = random.nextInt(size);
                    int y = random.nextInt(size);
                    double u = (x + 0.5) / size;
                    Vec2 expected = FISHEYE.project(crop.ray(new Vec2(mirrored ? 1 - u : u, (y + 0.5) / size))
                            .at(1));
                    assertThat(new Vec2(128 + image.value(x, y, 0) / 2.0, 100 + image.value(x, y, 1) / 2.0)
                                    .distance(expected))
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
            Image image = new CropSampler(32).sample(new View(0, FISHEYE, stripes), crop, false, false);
            double squares = 0;
            for (int i = 0; i < 32 * 32; i++) {
                squares += Math.pow(image.grey(i) - 100, 2);
            }
            // One sample a pixel would be off by 100.
            assertThat(Math.sqrt(squares / (32 * 32))).isLessThan(35);
        }
    }

    @Test
    void planesGiveTheColoursOfThePlacesThatTheyShow() {
        Image luma = Image.blank(256, 256, 1);
        Image blue = Image.blank(128, 128, 1);
        Image red = Image.blank(128, 128, 1);
        for (int i = 0; i < 256 * 256; i++) {
            luma.pixels()[i] = (byte) i;
            blue.pixels()[i / 4] = (byte) (64 + i / 4 / 128);
            red.pixels()[i / 4] = (byte) (192 - i / 4 % 128);
        }
        // BT.601, in video's range.
        View view =
                new View(0, FISHEYE, new Planes(luma, blue, red, new Colouring(104597, 132201, 25675, 53279, false)));
        CropCamera crop = CropCamera.aimed(Vec3.ZERO, new Vec3(0.3, 0.2, 1), new Vec3(1, 2, 0), 0.5);
        for (int size : new int[] {21, 96}) {
            Image colour = new CropSampler(size).sample(view, crop, true, false);
            Image grey = new CropSampler(size).sample(view, crop, false, false);
            // Two pixels each way share their colour.
            double tolerance = 3 + 1.5 * 70 / size;
            for (int i = 0; i < size * size; i++) {
                int x = i % size;
                int y = i / size;
                Vec2 at = FISHEYE.project(
                        crop.ray(new Vec2((x + 0.5) / size, (y + 0.5) / size)).at(1));
                double level = (at.x() - 16) * 255 / 219;
                assertThat((double) grey.grey(i)).isCloseTo(level, within(1.8));
                assertThat((double) colour.value(x, y, 0))
                        .isCloseTo(level + 1.596 * (64.25 - at.x() / 2), within(tolerance));
                assertThat((double) colour.value(x, y, 2))
                        .isCloseTo(Math.min(255, level + 2.017 * (at.y() / 2 - 64.25)), within(tolerance));
            }
        }
    }

    @Test
    void aCropOverThePicturesEdgeShowsAllThatIsInsideAndNothingOfTheCropBefore() {
        Camera camera =
                new Camera("cam", new Intrinsics(200, 200, 200, 200, 99.5, 99.5, BrownLens.IDEAL), Rigid.IDENTITY);
        Image white = Image.blank(200, 200, 1);
        Arrays.fill(white.pixels(), (byte) 255);
        CropSampler sampler = new CropSampler(96);
        Random random = new Random(2);
        for (int round = 0; round < 20; round++) {
            CropCamera crop = CropCamera.aimed(Vec3.ZERO, new Vec3(0.5, 0, 1), Vec3.Y, 0.2)
                    .rolled(7 * random.nextDouble());
            Image image = sampler.sample(new View(0, camera, white), crop, false, false);
            for (int i = 0; i < 96 * 96; i++) {
                int row = i / 96;
                double x = camera.project(crop.ray(new Vec2((i % 96 + 0.5) / 96, (row + 0.5) / 96))
                                .at(1))
                        .x();
                if (Math.abs(x - 199) > 1) {
                    assertThat(image.grey(i)).isEqualTo(x < 199 ? 255 : 0);
                }
            }
        }
    }

    @Test
    void whatTheCameraCannotSeeIsBlack() {
        Image image = new CropSampler(32)
                .sample(ramps(), CropCamera.aimed(Vec3.ZERO, new Vec3(0.1, 0, -1), Vec3.Y, 0.05), false, false);
        assertThat(image.pixels()).containsOnly(0);
    }
}

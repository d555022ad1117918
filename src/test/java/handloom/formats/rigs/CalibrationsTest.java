package handloom.formats.rigs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import handloom.BadInputException;
import handloom.RealData;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Lens;
import handloom.geometry.MeiLens;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.UnifiedLens;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.recording.NumberedClips;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrationsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"camchain.yaml", "calibration.toml", "stereo.xml", "basalt.json"})
    void everyFormatGivesTheSameCameraHoweverItWasSaved(String name) throws IOException {
        String clean = CalibrationSamples.BY_FILE_NAME.get(name);
        for (byte[] bytes : List.of(
                clean.getBytes(StandardCharsets.UTF_8),
                ("\ufeff\n" + clean).replace("\n", "\r\n").getBytes(StandardCharsets.UTF_8),
                clean.getBytes(StandardCharsets.UTF_16),
                clean.replace("\n  ", "\n\t")
                        .replace(" =", "\u00a0=")
                        .replace("]}}", "],}}")
                        .replace('\n', '\r')
                        .getBytes(StandardCharsets.UTF_8))) {
            Camera second = Calibrations.read(Files.write(folder.resolve(name.toUpperCase(Locale.ROOT)), bytes))
                    .rig()
                    .cameras()
                    .get(1);
            // At (0.2, 0.1) on the image plane: radial 1.005, tangential (0.00004, 0.00007).
            assertThat(second.project(new Vec3(160, 50, 500)).distance(new Vec2(420.52, 290.285)))
                    .isLessThan(1e-6);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "camchain.yaml,'[1, 0, 0, -0.06]','[2, 0, 0, -0.06]',cam1.T_cn_cnm1 is not a rotation",
        "camchain.yaml,radtan,fov,pinhole-fov",
        "camchain.yaml,cam1,cam0,Duplicate",
        "calibration.toml,'[-60, 0, 0]','[-60,5, 0, 0]',4 numbers",
        "calibration.toml,500,-500,focal length",
        "calibration.toml,translation = [-,translate = [-,cam_1.translation is missing",
        "stereo.xml,<opencv_storage>,<!DOCTYPE a [<!ENTITY b \"c\">]><opencv_storage>,DOCTYPE",
        "basalt.json,0.6,1.6,alpha"
    })
    void aFaultIsNamed(String name, String sound, String faulty, String cause) throws IOException {
        Path file = Files.writeString(
                folder.resolve(name), CalibrationSamples.BY_FILE_NAME.get(name).replace(sound, faulty));
        assertThatThrownBy(() -> Calibrations.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(name, cause);
    }

    private List<Camera> read(String name, String text) throws IOException {
        return Calibrations.read(Files.writeString(folder.resolve(name), text))
                .rig()
                .cameras();
    }

    @Test
    void aChainKeepsItsCamerasNamesAndMayUseAliases() throws IOException {
        Path file = folder.resolve("rig.yaml");
        Calibrations.write(NumberedClips.rig("cam1", "cam2"), file);
        String aliased = Files.readString(file)
                .replaceFirst("resolution: \\[", "resolution: &id001 [")
                .replaceFirst("resolution: \\[.*", "resolution: *id001");

        List<Camera> cameras = read("aliased.yaml", aliased);
        assertThat(aliased).contains("*id001");
        assertThat(cameras).extracting(Camera::name).containsExactly("cam1", "cam2");
        assertThat(cameras.get(1).intrinsics().width())
                .isEqualTo(cameras.get(0).intrinsics().width())
                .isPositive();
    }

    @Test
    void aliasesCannotMakeAFileHuge() {
        String text = "a: &a [" + "1,".repeat(2000) + "]\nb: [" + "*a,".repeat(2000) + "]";
        assertThatThrownBy(() -> read("huge.yaml", text)).hasMessageContainingAll("huge.yaml", "exceeds");
    }

    @Test
    void openCvFilesMayCountFromZeroAndMustNameAKnownLens() throws IOException {
        String pair = """
                K0: [500, 0, 320, 0, 500, 240, 0, 0, 1]
                D0: [0.1, 0, 0, 0]
                K1: [600, 0, 320, 0, 600, 240, 0, 0, 1]
                D1: [0.1, 0, 0, 0]
                R: [0, 0, 0]
                T: [-60, 0, 0]
                distortion_model: kannala_brandt
                """;
        assertThat(read("pair.yaml", pair))
                .allMatch(camera -> camera.intrinsics().lens() instanceof KannalaBrandtLens)
                .extracting(camera -> camera.intrinsics().fx())
                .containsExactly(500.0, 600.0);
        String unnumbered = pair.replace("0:", ":").replace("1:", "2:");
        assertThat(read("pair.yaml", unnumbered))
                .extracting(camera -> camera.intrinsics().fx())
                .containsExactly(500.0, 600.0);
        assertThatThrownBy(() -> read("pair.yaml", pair.replace("kannala_brandt", "fov")))
                .hasMessageContainingAll("pair.yaml", "fov");
    }

    @ParameterizedTest
    @CsvSource({"rig.yaml,5", "rig.toml,2"})
    void whatIsWrittenProjectsAndUnprojectsAsBefore(String name, int kinds) {
        List<Lens> lenses = List.of(
                new BrownLens(-0.2, 0.05, 1e-4, 2e-4),
                new KannalaBrandtLens(0.01, -0.002, 0, 1e-5),
                new UnifiedLens(-0.2, 0.57, 1),
                new UnifiedLens(0, 0.6, 1.1),
                new MeiLens(1.4, new BrownLens(-0.1, 0.02, 1e-4, 0)));
        Random random = new Random(3);
        List<Camera> cameras = IntStream.range(0, 12)
                .mapToObj(i -> new Camera(
                        "=\"c\\" + i,
                        new Intrinsics(640, 480, 300 + i, 301, 320, 240, lenses.get(i % kinds)),
                        i == 0
                                ? Rigid.IDENTITY
                                : new Rigid(
                                        Rotation.ofVector(vector(random).times(0.2)),
                                        vector(random).times(100))))
                .toList();
        Calibrations.write(Rig.fixed(cameras), folder.resolve(name));
        List<Camera> read = Calibrations.read(folder.resolve(name)).rig().cameras();
        for (int i = 0; i < 120; i++) {
            Vec3 point = vector(random).times(200).plus(new Vec3(0, 0, 600));
            Camera camera = read.get(i % 12);
            Vec2 pixel = cameras.get(i % 12).project(point);
            assertThat(camera.project(point).distance(pixel)).isLessThan(1e-8);
            assertThat(camera.intrinsics()
                            .unproject(pixel)
                            .distance(camera.cameraFromWorld().apply(point).unit()))
                    .isLessThan(1e-8);
        }
    }

    @Test
    void sphereLensesSeeBehindThemselvesUpToTheirLimit() {
        for (Lens lens : List.of(
                new UnifiedLens(-0.2, 0.57, 1), new UnifiedLens(0, 0.6, 1.1), new MeiLens(1.4, BrownLens.IDEAL))) {
            Vec3 behind = new Vec3(0.8, 0.6, -0.3).unit();
            Intrinsics unit = new Intrinsics(1, 1, 1, 1, 0, 0, lens);
            assertThat(lens.unproject(unit.project(behind)).distance(behind)).isLessThan(1e-8);
            assertThat(unit.project(new Vec3(0.1, 0, -1))).isNull();
            assertThat(lens.unproject(new Vec2(9, 9))).isNull();
        }
    }

    private static Vec3 vector(Random random) {
        return new Vec3(random.nextDouble(-1, 1), random.nextDouble(-1, 1), random.nextDouble(-1, 1));
    }

    @ParameterizedTest
    @CsvSource({
        "anipose.toml,pinhole,187.3",
        "basalt-ds.json,double-sphere,110.2",
        "basalt-eucm.json,eucm,110.2",
        "basalt-kb4.json,fisheye,63.2",
        "caliscope.toml,pinhole,1611.2",
        "kalibr-euroc.yaml,pinhole,110.1",
        "kalibr-mono.yaml,fisheye,0",
        "kalibr-t265.yaml,fisheye,62.7",
        "opencv-fisheye-stereo.yml,fisheye,59.5",
        "opencv-mono.xml,pinhole,0"
    })
    void realFilesLoadInMillimetres(String name, String lens, double baselineMm) {
        List<Camera> cameras = Calibrations.read(RealData.resolve("calibrations/" + name))
                .rig()
                .cameras();
        assertThat(cameras.get(0).intrinsics().lens().name()).isEqualTo(lens);
        assertThat(cameras.get(Math.min(1, cameras.size() - 1))
                        .position()
                        .distance(cameras.get(0).position()))
                .isCloseTo(baselineMm, within(0.2));
    }

    @Test
    void aPickleGivesItsNumbersAndNothingElse() throws IOException {
        Path file = folder.resolve("tvec.pkl");
        Pickles.write(new Vec3(1.5, -2e-9, 656.1), file);
        assertThat(Pickles.read(file)).isEqualTo(new Vec3(1.5, -2e-9, 656.1));
        Files.writeString(file, "cbuiltins\nprint\n(S'hello'\ntR.");
        assertThatThrownBy(() -> Pickles.read(file)).isInstanceOf(BadInputException.class);
    }
}

package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.Home;
import handloom.RealData;
import handloom.calibration.Board;
import handloom.calibration.BoardScenes;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrateCommandTest {
    private static final String BOARD = "charuco:5x4:30";

    @TempDir
    static Path filmed;

    @TempDir
    Path folder;

    @BeforeAll
    static void film() throws IOException {
        BoardScenes.film(Board.parse(BOARD), filmed, 1);
    }

    private static List<Camera> cameras(Path file) {
        return Calibrations.read(file).rig().cameras();
    }

    static double figure(String out, String label) {
        Matcher found = Pattern.compile(label + ": (-?[\\d.]+)").matcher(out);
        assertThat(found.find()).as(out).isTrue();
        return Double.parseDouble(found.group(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rig.toml", "camchain.yaml"})
    void calibratesFromPicturesOfThePrintedBoard(String name) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "earlier");

        String out = Cli.run("calibrate", filmed, "--board", BOARD, "--lens", "pinhole", "--views", "--out", file)
                .succeeded();

        assertThat(folder.resolve(name + ".1.bak")).hasContent("earlier");
        assertThat(out).contains("coverage", "outliers", "All views").containsPattern("b +11 +0\\.\\d\\d +0/20");
        assertThat(BoardScenes.worstStretch(cameras(file), BoardScenes.PAIR)).isLessThan(0.01);
        assertThat(cameras(file))
                .allSatisfy(camera -> assertThat(camera.intrinsics().fx()).isCloseTo(420, within(4.0)));
        assertThat(Cli.run("info", filmed, "--calibration", file).succeeded()).contains("pinhole");
    }

    @Test
    void refusesInOneLineAndKeepsTheOldFile() throws IOException {
        Path file = Files.writeString(folder.resolve("rig.toml"), "old");

        Cli.run(
                        "calibrate",
                        filmed,
                        "--cameras",
                        "a",
                        "--board",
                        "chessboard:9x6:25",
                        "--lens",
                        "pinhole",
                        "--out",
                        file)
                .refused(filmed.toString(), "no picture shows");
        Cli.run("calibrate", filmed, "--board", BOARD, "--out", file).refused("--lens");
        Cli.run("calibrate", "--board", BOARD, "--lens", "pinhole", "--out", file)
                .refused("--source");
        Cli.run("calibrate", filmed, "--hand", "--out", file).refused("no calibration");
        Cli.run("calibrate", filmed, "--hand-length", "18", "--out", file).refused("millimetres");
        Cli.run("calibrate", filmed, "--board", BOARD, "--lens", "pinhole", "--out", folder.resolve("rig.json"))
                .refused("rig.json", ".toml");

        assertThat(file).hasContent("old");
    }

    @Test
    void drawsABoardAtTrueSize() {
        Path file = folder.resolve("board.svg");

        assertThat(Cli.run("board", "chessboard:9x6:25", "--out", file).succeeded())
                .contains("274 x 209 mm");

        assertThat(file)
                .content()
                .contains(
                        "width=\"274.000mm\"",
                        "viewBox=\"0 0 274.000 209.000\"",
                        "M12.0000 12.0000H37.0000V37.0000H12.0000Z");
        Cli.run("board", "chessboard:9x6:25", "--out", folder.resolve("board.pdf"))
                .refused(".svg");
    }

    @Test
    void placesTheSamplesCamerasByItsHands() {
        Path sample = Home.resolve("sample-sessions/headset");
        List<Camera> truth = cameras(sample.resolve("camchain.yaml"));
        Path lenses = folder.resolve("lenses.toml");
        Calibrations.write(
                Rig.fixed(
                        truth.stream().map(camera -> camera.at(Rigid.IDENTITY)).toList()),
                lenses);
        Path file = folder.resolve("rig.toml");
        Cli.run("calibrate", sample, "--refine", "--calibration", lenses, "--out", file)
                .refused("no camera poses");

        assertThat(Cli.run("calibrate", sample, "--hand", "--calibration", lenses, "--out", file)
                        .succeeded())
                .contains("hand length of 183 mm");

        assertThat(BoardScenes.worstTurn(cameras(file), truth)).isLessThan(2);
        assertThat(BoardScenes.worstStretch(cameras(file), truth)).isLessThan(0.06);
    }

    @Test
    void matchesOpenCvOnRealFisheyes() {
        Path file = folder.resolve("camchain.yaml");

        String out = Cli.run(
                        "calibrate",
                        RealData.resolve("boards/fisheye-chessboard"),
                        "--board",
                        "chessboard:9x6:24.23",
                        "--lens",
                        "fisheye",
                        "--out",
                        file)
                .succeeded();

        List<Camera> cameras = cameras(file);
        assertThat(cameras.get(0).intrinsics().fx() / 227.5).isBetween(0.99, 1.01);
        assertThat(cameras.get(1).intrinsics().fx() / 228.7).isBetween(0.99, 1.01);
        assertThat(cameras.get(1).position().norm() / 111).isBetween(0.98, 1.02);
        assertThat(figure(out, "RMS error")).isLessThanOrEqualTo(0.3);
    }

    @Test
    void matchesCaliscopeOnFourRealWebcams() {
        Path recording = RealData.resolve("boards/charuco-4cam");
        Path file = folder.resolve("rig.toml");

        Cli.run("calibrate", recording, "--board", "charuco:3x4:54", "--lens", "pinhole", "--out", file)
                .succeeded();

        assertThat(BoardScenes.worstStretch(cameras(file), cameras(recording.resolve("solved/camera_array.toml"))))
                .isLessThan(0.02);
    }
}

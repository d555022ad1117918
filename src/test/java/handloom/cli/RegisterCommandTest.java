package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.Home;
import handloom.RealData;
import handloom.calibration.Fingertips;
import handloom.calibration.HandScenes;
import handloom.formats.Keypoints2d;
import handloom.formats.Keypoints3d;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Names;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.MeiLens;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegisterCommandTest {
    @TempDir
    static Path filmed;

    @TempDir
    Path folder;

    private final Random random = new Random(5);

    @BeforeAll
    static void film() throws IOException {
        HandScenes.film(filmed);
    }

    private Cli register(Keypoints3d sensor, List<Keypoints2d.Point> clicks, Object... more) throws IOException {
        sensor.write(folder.resolve("sensor.csv"));
        Fingertips.write(clicks, Rig.fixed(HandScenes.CAMERAS), folder.resolve("clicks.csv"));
        return run(filmed, folder.resolve("sensor.csv"), more);
    }

    private Cli run(Path recording, Path sensor, Object... more) {
        return Cli.run(Stream.concat(
                        Stream.of(
                                "register",
                                recording,
                                "--sensor",
                                sensor,
                                "--clicks",
                                folder.resolve("clicks.csv"),
                                "--session",
                                folder.resolve("take.handloom")),
                        Arrays.stream(more))
                .toArray());
    }

    private void assertPlaced(List<Camera> truth) {
        assertThat(Calibrations.read(folder.resolve("take-cameras.toml")).rig().cameras())
                .zipSatisfy(truth, (camera, known) -> {
                    assertThat(camera.position().distance(known.position())).isLessThan(10);
                    assertThat(Math.toDegrees(camera.cameraFromWorld()
                                    .times(known.cameraFromWorld().inverse())
                                    .rotation()
                                    .vector()
                                    .norm()))
                            .isLessThan(1);
                });
    }

    @ParameterizedTest
    @CsvSource({"1.237, 1, 60", "-0.51, 10, 44"})
    void findsPosesAndOffsetAndExportsTheSensorsHands(double offset, double mmPerUnit, int labelled)
            throws IOException {
        List<Keypoints2d.Point> clicks = HandScenes.clicks(random, 0.7);
        clicks.add(new Keypoints2d.Point(45, 0, Side.RIGHT, Keypoint.THUMB_TIP, new Vec2(5, 5)));

        String out = register(HandScenes.sensor(offset, mmPerUnit), clicks, "--rate", 50)
                .succeeded();

        assertThat(CalibrateCommandTest.figure(out, "Time offset")).isCloseTo(offset, within(0.004));
        assertThat(out).contains(labelled + " of 60 frames labelled");
        assertPlaced(HandScenes.CAMERAS);
        assertProjected(labelled);
    }

    private void assertProjected(int labelled) throws IOException {
        Cli.run("export", folder.resolve("take.handloom"), "--format", "keypoints2d", "--out", folder.resolve("2d.csv"))
                .succeeded();
        assertThat(Keypoints2d.read(folder.resolve("2d.csv"), Rig.fixed(HandScenes.CAMERAS)))
                .hasSizeGreaterThan(labelled * 40)
                .allSatisfy(point -> assertThat(
                                point.pixel().distance(HandScenes.tip(point.frame(), point.camera(), point.keypoint())))
                        .isLessThan(2.5));
        Cli.run("export", folder.resolve("take.handloom"), "--format", "boxes", "--out", folder.resolve("boxes.csv"))
                .succeeded();
        assertThat(Files.readAllLines(folder.resolve("boxes.csv"))).hasSize(1 + 2 * labelled);
    }

    @Test
    void savesLensesThatAniposeLacksAsAKalibrChain() throws IOException {
        Camera first = HandScenes.CAMERAS.get(0);
        Intrinsics k = first.intrinsics();
        Intrinsics omni = new Intrinsics(
                k.width(), k.height(), k.fx(), k.fy(), k.cx(), k.cy(), new MeiLens(0, (BrownLens) k.lens()));
        Path lenses = folder.resolve("lenses.yaml");
        Calibrations.write(
                Rig.fixed(List.of(new Camera("a", omni, first.cameraFromWorld()), HandScenes.CAMERAS.get(1))), lenses);
        register(HandScenes.sensor(1, 1), HandScenes.clicks(random, 0.7), "--rate", 50, "--calibration", lenses)
                .succeeded();
        assertThat(folder.resolve("take-cameras.yaml")).exists();
        // The session's cameras do not stand in the way of the calibration beside them.
        assertThat(Calibrations.among(Names.list(folder)).orElseThrow().file()).isEqualTo(lenses);
        assertProjected(60);
    }

    @Test
    void goesByATimeColumnAndLeavesGapsEmpty() throws IOException {
        List<String> lines = new ArrayList<>(List.of("frame,hand,keypoint,x,y,z,time"));
        for (int sample = 0; sample < 200; sample++) {
            double seconds = sample / 60.0 + 0.005 * Math.sin(sample);
            Vec3[] points = HandScenes.hand(seconds - 0.5).keypoints();
            for (Keypoint keypoint : sample > 91 && sample < 119 ? new Keypoint[0] : Keypoint.values()) {
                lines.add(String.join(",", Keypoints3d.row(sample, Side.RIGHT, keypoint, points[keypoint.ordinal()]))
                        + "," + Math.round(1.7e15 + 1e6 * seconds));
            }
        }
        Fingertips.write(HandScenes.clicks(random, 0.5), Rig.fixed(HandScenes.CAMERAS), folder.resolve("clicks.csv"));

        String out =
                run(filmed, Files.write(folder.resolve("timed.csv"), lines)).succeeded();

        assertThat(CalibrateCommandTest.figure(out, "Time offset")).isCloseTo(0.5, within(0.004));
        assertThat(out).contains("46 of 60 frames labelled");
    }

    @Test
    void countsFastMillisecondsFromTheFirstRowEvenIfThatHasNoHand() throws IOException {
        List<String> lines = new ArrayList<>(List.of("frame,hand,keypoint,x,y,z,time", "0,right,wrist,,,,7000"));
        for (int sample = 200; sample < 1700; sample++) {
            Vec3[] points = HandScenes.hand(sample / 500.0 - 1).keypoints();
            for (Keypoint keypoint : Keypoint.values()) {
                lines.add(String.join(",", Keypoints3d.row(sample, Side.RIGHT, keypoint, points[keypoint.ordinal()]))
                        + "," + (7000 + 2 * sample));
            }
        }
        Fingertips.write(HandScenes.clicks(random, 0.5), Rig.fixed(HandScenes.CAMERAS), folder.resolve("clicks.csv"));
        String out =
                run(filmed, Files.write(folder.resolve("timed.csv"), lines)).succeeded();
        assertThat(CalibrateCommandTest.figure(out, "Time offset")).isCloseTo(1, within(0.004));
    }

    @Test
    void refusesWhatCannotBeRightAndWritesNothing() throws IOException {
        Keypoints3d sensor = HandScenes.sensor(1, 1);
        List<Keypoints2d.Point> clicks = HandScenes.clicks(random, 1);

        register(sensor, clicks).refused("sensor.csv", "rate");
        register(sensor, clicks.subList(0, 20), "--rate", 50).refused("clicks.csv", "too few fingertips in a");
        register(sensor, clicks, "--rate", 50, "--offset", 40).refused("offset of 40.00 s");
        register(sensor, clicks, "--rate", 60).refused("rate about 0.8");
        register(sensor, clicks, "--rate", 100).refused("rate");
        register(HandScenes.sensor(1, 25.4), clicks, "--rate", 50).refused("no hand's size");

        assertThat(folder).isDirectoryNotContaining("glob:**take*");
    }

    @Test
    void replacesNoSession() throws IOException {
        Path session = Files.writeString(folder.resolve("take.handloom"), "work");

        register(HandScenes.sensor(1, 1), HandScenes.clicks(random, 1), "--rate", 50)
                .refused("take.handloom", "exists");

        assertThat(session).hasContent("work");
    }

    @Test
    void letsTheTrackerSupplyTheFingertips() {
        Path sample = Home.resolve("sample-sessions/headset");

        String out = Cli.run(
                        "register",
                        sample,
                        "--cameras",
                        "cam0",
                        "--sensor",
                        sample.resolve("truth.csv"),
                        "--rate",
                        30,
                        "--session",
                        folder.resolve("take.handloom"))
                .succeeded();

        assertThat(CalibrateCommandTest.figure(out, "Time offset")).isCloseTo(0, within(0.03));
        assertThat(Calibrations.read(folder.resolve("take-cameras.toml"))
                        .rig()
                        .cameras()
                        .get(0)
                        .position()
                        .norm())
                .isLessThan(20);
    }

    @Test
    void placesRealCamerasFromNoisyFingertips() {
        Path recording = RealData.resolve("recordings/mhp-colour");
        Rig truth = Calibrations.read(recording.resolve("calibration.toml")).rig();
        Keypoints3d leap = Keypoints3d.read(recording.resolve("truth.csv"));
        List<Keypoints2d.Point> clicks = new ArrayList<>();
        for (int frame = 17; frame < 354; frame += 35) {
            for (int camera = 0; camera < truth.size(); camera++) {
                for (Keypoint tip : Fingertips.ALL) {
                    Vec2 pixel = truth.cameras()
                            .get(camera)
                            .project(leap.at(frame, Side.RIGHT).get(tip));
                    clicks.add(new Keypoints2d.Point(
                            frame,
                            camera,
                            Side.RIGHT,
                            tip,
                            pixel.plus(new Vec2(random.nextGaussian(), random.nextGaussian()).times(2))));
                }
            }
        }
        Fingertips.write(clicks, truth, folder.resolve("clicks.csv"));
        Calibrations.write(
                Rig.fixed(truth.cameras().stream()
                        .map(camera -> camera.at(Rigid.IDENTITY))
                        .toList()),
                folder.resolve("lenses.toml"));

        String out = run(
                        recording,
                        recording.resolve("truth.csv"),
                        "--rate",
                        15,
                        "--calibration",
                        folder.resolve("lenses.toml"))
                .succeeded();

        assertThat(CalibrateCommandTest.figure(out, "Time offset")).isCloseTo(0, within(0.01));
        assertPlaced(truth.cameras());
    }
}

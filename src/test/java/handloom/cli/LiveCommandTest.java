package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.Home;
import handloom.formats.Recordings;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.UnifiedLens;
import handloom.geometry.Vec3;
import handloom.live.Films;
import handloom.live.StreamServer;
import handloom.live.Waiting;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.recording.VideoFootage;
import handloom.session.Session;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LiveCommandTest {
    @TempDir
    Path folder;

    private Path film(String name, int views) throws IOException {
        return Films.write(folder.resolve(name), 10, 50, views);
    }

    @Test
    void aLoneUncalibratedVideoIsTrackedSentAndSummarised() throws IOException {
        try (DatagramSocket osc = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            Cli run = Cli.run(
                    "live",
                    "--source",
                    film("desk.mp4", 1),
                    "--loop",
                    "--seconds",
                    0.5,
                    "--osc",
                    "127.0.0.1:" + osc.getLocalPort());
            assertThat(run.succeeded()).contains("sets a second", "95th percentile", "left hand in 0 sets", "desk: ");
            assertThat(run.err()).contains("the lens is assumed");
            DatagramPacket packet = new DatagramPacket(new byte[14], 14);
            osc.setSoTimeout(60_000);
            osc.receive(packet);
            assertThat(packet.getData()).asString(StandardCharsets.US_ASCII).isEqualTo("/handloom/left");
        }
    }

    @Test
    void oneSourceForTwoCalibratedCamerasIsSplitAndRecordedAsTwo() throws IOException {
        Path take = folder.resolve("take");
        Cli.run(
                        "live",
                        "--source",
                        film("pair.mp4", 2),
                        "--calibration",
                        Films.calibration(folder.resolve("rig.yaml"), 2),
                        "--record",
                        take)
                .succeeded();
        assertThat(Cli.run("info", take).succeeded()).contains("Frames: 10", "cam0", "cam1", "160x120");
        assertThat(Cli.run("info", folder.resolve("take.handloom")).succeeded()).contains("Frames: 10");
    }

    @Test
    void someOfARigsCamerasAreRecordedWhateverTheirLens() throws IOException {
        Path rig = folder.resolve("rig.yaml");
        Intrinsics lens = new Intrinsics(160, 120, 90, 90, 80, 60, new UnifiedLens(-0.2, 0.57, 1));
        Calibrations.write(
                Rig.fixed(IntStream.range(0, 3)
                        .mapToObj(i ->
                                new Camera("cam" + i, lens, new Rigid(Rotation.IDENTITY, new Vec3(-60 * i, 0, 0))))
                        .toList()),
                rig);
        Cli.run(
                        "live",
                        "--source",
                        film("cam0.mp4", 1),
                        film("cam2.mp4", 1),
                        "--calibration",
                        rig,
                        "--record",
                        folder.resolve("take"))
                .succeeded();

        assertThat(Cli.run("info", folder.resolve("take.handloom")).succeeded())
                .contains("Frames: 10", "cam2", "120.0");
    }

    @Test
    void uncalibratedCamerasAreAllRecordedSoThatTheyCanBeCalibrated() throws IOException {
        Path take = folder.resolve("take");
        Cli run = Cli.run("live", "--source", film("b.mp4", 1), "--source", film("a.mp4", 1), "--record", take);
        run.succeeded();
        assertThat(run.err()).contains("only b is tracked");
        try (Recording recording = Recordings.openUncalibrated(RecordingSource.of(take));
                Session session = Session.read(folder.resolve("take.handloom"), Recordings::open)) {
            assertThat(recording.views(9)).hasSize(2);
            assertThat(session.recording().rig().cameras())
                    .extracting(Camera::name)
                    .containsExactly("b");
        }
    }

    @Test
    void badInputGetsOneLine() throws IOException {
        Path video = film("cam0.mp4", 1);
        Path wide = film("cam1.mp4", 3);
        Path two = Films.calibration(folder.resolve("two.toml"), 2);
        Cli.run("live").refused("--source");
        Cli.run("live", "--source", folder.resolve("none.mp4")).refused("none.mp4", "no such file");
        Cli.run("live", "--source", Files.writeString(folder.resolve("text.mp4"), "text"))
                .refused("text.mp4", "not a video");
        Cli.run("live", "--source", "file://" + video).refused("begins with one of");
        Cli.run("live", "--source", video, "--seconds", 0).refused("--seconds");
        Cli.run("live", "--source", video, "--size", "big").refused("--size big");
        Cli.run("live", "--source", video, "--osc", "9000").refused("HOST:PORT");
        Cli.run("live", "--source", video, video, video, "--calibration", two).refused("two.toml", "has 2 cameras");
        Cli.run("live", "--source", wide, "--calibration", two).refused("two.toml", "calibrated at 160x120", "480x120");
        Cli.run("live", "--source", video, "--record", folder).refused("new or empty folder");
        try (StreamServer server = new StreamServer(StreamServer.Format.MJPEG, 0, folder)) {
            server.turn(StreamServer.Mood.DEAD);
            Cli.run("live", "--source", server.url()).refused(server.url(), "cannot be opened");
        }
    }

    /** In a process of its own, once it has recorded some pictures of two streams. */
    private Recording recordUntil(Consumer<ProcessHandle> end) throws Exception {
        Path take = folder.resolve("take");
        try (StreamServer first = new StreamServer(StreamServer.Format.MJPEG, 60, folder);
                StreamServer second = new StreamServer(StreamServer.Format.H264, 180, folder)) {
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-Djava.io.tmpdir=" + folder,
                            "-Dhandloom.home=" + Home.resolve(""),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            "live",
                            "--source",
                            first.url(),
                            second.url(),
                            "--calibration",
                            Films.calibration(folder.resolve("rig.toml"), 2).toString(),
                            "--record",
                            take.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve("said.txt").toFile())
                    .start();
            try {
                Waiting.until(
                        "forty pictures of each",
                        () -> !process.isAlive()
                                || IntStream.range(0, 2)
                                        .allMatch(i -> take.resolve("cam" + i + "_timestamps.csv")
                                                        .toFile()
                                                        .length()
                                                > 7 + 41 * 10));
                assertThat(process.isAlive())
                        .as(Files.readString(folder.resolve("said.txt")))
                        .isTrue();
                end.accept(process.toHandle());
                Waiting.until("its end", () -> !process.isAlive());
            } finally {
                process.destroyForcibly();
            }
        }
        return Recordings.open(RecordingSource.of(take));
    }

    @Test
    void aKilledProcessLeavesItsRecordingPlayable() throws Exception {
        try (Recording recording = recordUntil(ProcessHandle::destroyForcibly)) {
            for (int camera = 0; camera < 2; camera++) {
                int index = camera;
                assertThat(new VideoFootage(recording.footage(camera)).count()).isGreaterThanOrEqualTo(37);
                assertThat(IntStream.range(0, recording.frameCount())
                                .mapToObj(frame -> recording.image(recording.frameCount() - 1 - frame, index))
                                .filter(Objects::nonNull))
                        .isNotEmpty()
                        .allMatch(image -> Math.abs(Films.level(image) - 60 - 120 * index) < 4);
            }
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anInterruptFinishesTheRecordingAndItsSession() throws Exception {
        try (Recording recording = recordUntil(ProcessHandle::destroy);
                Session session = Session.read(folder.resolve("take.handloom"), Recordings::open)) {
            assertThat(session.snapshot().frameCount()).isEqualTo(recording.frameCount());
            assertThat(Files.readString(folder.resolve("said.txt")))
                    .contains("sets a second", "Recorded " + recording.frameCount());
        }
    }
}

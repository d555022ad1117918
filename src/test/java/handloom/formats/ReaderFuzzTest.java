package handloom.formats;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import handloom.BadInputException;
import handloom.Home;
import handloom.calibration.SensorTrack;
import handloom.cli.Cli;
import handloom.formats.labels.ImportFormat;
import handloom.formats.labels.Imports;
import handloom.formats.labels.LabelledScene;
import handloom.formats.rigs.CalibrationSamples;
import handloom.formats.rigs.Calibrations;
import handloom.formats.rigs.Pickles;
import handloom.geometry.Box;
import handloom.geometry.Rig;
import handloom.geometry.Vec3;
import handloom.hand.Side;
import handloom.inference.ModelPack;
import handloom.recording.Images;
import handloom.recording.NumberedClips;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.session.Edit;
import handloom.session.Span;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damaged files may be read or refused, but a refusal is always one line that names a file, never a crash. The timeout
 * is far above what any machine needs, and turns a hang into a failure; the tests' heap is capped in the build.
 */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReaderFuzzTest {
    private static final int ROUNDS = Integer.getInteger("handloom.fuzzRounds", 300);
    private static final List<String> SPLINTERS = List.of(
            "",
            "-",
            "0",
            "1e999",
            "99999999999",
            "null",
            "[]",
            "{}",
            "\"",
            "\n",
            ",",
            ";",
            "<",
            "&",
            "\0",
            "NaN",
            "[[",
            ": ");

    @TempDir
    Path folder;

    private final Random random = new Random(5);

    private void fuzz(Path file, int rounds, Consumer<Path> reader) throws IOException {
        String sound = Files.readString(file, StandardCharsets.ISO_8859_1);
        reader.accept(file);
        int refused = 0;
        for (int round = 0; round < rounds; round++) {
            StringBuilder damaged = new StringBuilder(sound);
            for (int cut = 0; cut <= round % 3 && !damaged.isEmpty(); cut++) {
                int at = random.nextInt(damaged.length());
                String splinter = SPLINTERS.get(random.nextInt(SPLINTERS.size()));
                damaged.replace(
                        at,
                        round % 17 == 0
                                ? damaged.length()
                                : at + (round % 2 == 0 ? splinter.length() : random.nextInt(6)),
                        splinter);
            }
            Files.writeString(file, damaged, StandardCharsets.ISO_8859_1);
            try {
                reader.accept(file);
            } catch (BadInputException e) {
                assertThat(e.getMessage()).hasLineCount(1).contains(folder.toString());
                refused++;
            }
        }
        assertThat(refused).as("%s", file).isPositive();
    }

    @Test
    void calibrations() throws IOException {
        for (Map.Entry<String, String> sample : CalibrationSamples.BY_FILE_NAME.entrySet()) {
            fuzz(Files.writeString(folder.resolve(sample.getKey()), sample.getValue()), ROUNDS, Calibrations::read);
        }
        Pickles.write(new Vec3(1, 2, 3), folder.resolve("rvec.pkl"));
        fuzz(folder.resolve("rvec.pkl"), ROUNDS, Pickles::read);
    }

    @Test
    void labels() throws IOException {
        Path session = LabelledScene.create(folder);
        Map<String, String> files = new TreeMap<>(
                Map.of("keypoints3d", "", "boxes", "", "coco", "", "cvat", "0.xml", "mot", "0/gt/gt.txt"));
        try (Recording recording = Recordings.open(RecordingSource.of(folder.resolve("recording")))) {
            for (Map.Entry<String, String> format : files.entrySet()) {
                String name = format.getKey();
                Cli.run("export", session, "--format", name, "--out", folder.resolve(name), "--frames", "14-15")
                        .succeeded();
                fuzz(
                        folder.resolve(name).resolve(format.getValue()),
                        ROUNDS,
                        name.equals("keypoints3d")
                                ? Keypoints3d::read
                                : file -> Imports.read(
                                        ImportFormat.valueOf(name.toUpperCase(Locale.ROOT)),
                                        file,
                                        recording,
                                        null,
                                        null));
            }
        }
    }

    @Test
    void tablesForRegistration() throws IOException {
        Path session = LabelledScene.create(folder);
        Rig rig =
                Calibrations.read(folder.resolve("recording/calibration.toml")).rig();
        for (String name : List.of("keypoints2d", "keypoints3d")) {
            Cli.run("export", session, "--format", name, "--out", folder.resolve(name), "--frames", "14-15")
                    .succeeded();
        }
        fuzz(folder.resolve("keypoints2d"), ROUNDS, file -> Keypoints2d.read(file, rig));
        fuzz(
                folder.resolve("keypoints3d"),
                ROUNDS,
                file -> SensorTrack.read(file, 30.0).hand(14 / 30.0, Side.RIGHT));
    }

    @Test
    void umeTrackLabels() throws IOException {
        List<Integer> pose = List.of(1, 0, 0, 5, 0, 1, 0, 5, 0, 0, 1, 5, 0, 0, 0, 1);
        Path file = Files.writeString(
                folder.resolve("recording.json"), """
                {"cameras": [{"ImageSizeX": 636, "ImageSizeY": 480, "fx": 240, "fy": 240, "cx": 318, "cy": 240,
                  "DistortionModel": "FishEye62", "k1": 0.1, "k2": 0, "k3": 0, "k4": 0, "k5": 0, "k6": 0, "p1": 0, "p2": 0}],
                 "camera_to_world_transforms": [[%1$s], [%1$s]],
                 "hand_confidences": [[1, 0], [0, 1]],
                 "wrist_transforms": [[%1$s, %1$s], [%1$s, %1$s]],
                 "joint_angles": [[%2$s, %2$s], [%2$s, %2$s]],
                 "hand_model": {"joint_rotation_axes": %3$s, "joint_rest_positions": %3$s, "landmark_rest_positions": %4$s,
                  "landmark_rest_bone_weights": %4$s, "landmark_rest_bone_indices": %4$s}}
                """.formatted(pose, nCopies(22, 0), nCopies(66, 1), nCopies(63, 1)));
        fuzz(file, ROUNDS, damaged -> {
            Calibrations.read(damaged);
            Truth.read(damaged);
        });
    }

    @Test
    void manifests() throws IOException {
        Files.copy(Home.resolve("models/megatrack/keynet-int8.onnx"), folder.resolve("net.onnx"));
        Path manifest = Files.writeString(folder.resolve("manifest.json"), """
                {"version": 1, "detector": {"pack": "megatrack"},
                 "estimator": {"kind": "keynet", "file": "net.onnx", "quickFile": "net.onnx"}}
                """);
        fuzz(manifest, ROUNDS / 4, _ -> ModelPack.load(folder.toString()).close());
    }

    /** The tables' own bytes are few, so the damage goes where they are. Reading leaves the file as it was. */
    @Test
    void sessions() throws IOException {
        Path file = LabelledScene.create(
                folder,
                new Edit.DrawnBox(3, 0, Side.RIGHT, new Box(5, 5, 40, 40)),
                new Edit.Hidden(Side.LEFT, 1, new Span(15, 17)));
        byte[] sound = Files.readAllBytes(file);
        int[] used = IntStream.range(0, sound.length).filter(i -> sound[i] != 0).toArray();
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] damaged = sound.clone();
            random.ints(1 + round % 3, 0, used.length).forEach(i -> damaged[used[i]] = (byte) random.nextInt());
            Files.write(file, damaged);
            Path out = folder.resolve("out.csv");
            Files.deleteIfExists(out);
            Cli export = Cli.run("export", file, "--format", round % 2 == 0 ? "boxes" : "keypoints3d", "--out", out);
            if (export.exit() == 0) {
                assertThat(out).content().doesNotContain("NaN", "Infinity");
            } else {
                export.refused("handloom: ");
                refused++;
            }
            assertThat(Files.readAllBytes(file)).isEqualTo(damaged);
        }
        assertThat(refused).isPositive();
    }

    @Test
    void footageAndTimestamps() throws IOException {
        Path video = NumberedClips.video(folder.resolve("timed.mp4"), 0, 4);
        fuzz(
                Files.writeString(folder.resolve("timed_timestamps.csv"), "frame,time\n0,0.0\n1,0.1\n2,0.2\n3,0.3\n"),
                ROUNDS / 4,
                _ -> readAll(video));
        fuzz(NumberedClips.video(folder.resolve("a.mp4"), 0, 8), ROUNDS / 4, ReaderFuzzTest::readAll);
        fuzz(NumberedClips.video(folder.resolve("b.mkv"), 0, 8), ROUNDS / 4, ReaderFuzzTest::readAll);
        for (String name : List.of("c.png", "d.jpg")) {
            Images.write(NumberedClips.picture(1), folder.resolve(name));
            fuzz(folder.resolve(name), ROUNDS / 4, Images::read);
        }
    }

    private static void readAll(Path video) {
        try (Recording recording = Recordings.open(RecordingSource.of(video))) {
            assertThat(NumberedClips.numbers(recording, 0)).isNotEmpty();
        }
    }
}

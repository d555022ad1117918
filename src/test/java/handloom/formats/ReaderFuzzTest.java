package handloom.formats;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.BadInputException;
import handloom.cli.Cli;
import handloom.formats.labels.ImportFormat;
import handloom.formats.labels.Imports;
import handloom.formats.labels.LabelledScene;
import handloom.formats.rigs.CalibrationSamples;
import handloom.formats.rigs.Calibrations;
import handloom.formats.rigs.Pickles;
import handloom.geometry.Vec3;
import handloom.recording.Images;
import handloom.recording.NumberedClips;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damaged files may be read or refused, but a refusal is always one line that names a file, never a crash. */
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
    void footageAndTimestamps() throws IOException {
        Path video = NumberedClips.video(folder.resolve("timed.mp4"), 0, 4);
        fuzz(
                Files.writeString(folder.resolve("timed_timestamps.csv"), "frame,time\n0,0.0\n1,0.1\n2,0.2\n3,0.3\n"),
                ROUNDS / 4,
                file -> readAll(video));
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

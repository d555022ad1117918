package handloom.formats;

import static handloom.recording.NumberedClips.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import handloom.BadInputException;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.image.Image;
import handloom.recording.Images;
import handloom.recording.NumberedClips;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingsTest {
    @TempDir
    Path folder;

    private Recording open() {
        return Recordings.open(RecordingSource.of(folder));
    }

    private void calibrate(String... names) {
        Calibrations.write(NumberedClips.rig(names), folder.resolve("calibration.toml"));
    }

    private void videos(String... names) throws IOException {
        for (int i = 0; i < names.length; i++) {
            NumberedClips.video(folder.resolve(names[i]), 10 * i, 4);
        }
    }

    private void images(String camera, String ending, int... numbers) throws IOException {
        for (int number : numbers) {
            Images.write(
                    NumberedClips.picture(number % 256),
                    Files.createDirectories(folder.resolve(camera)).resolve(number + ending));
        }
    }

    private void assertRefused(RecordingSource source, String... parts) {
        assertThatThrownBy(() -> Recordings.open(source))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(parts);
    }

    @Test
    void camerasArePairedByNameAmongStrayFiles() throws IOException {
        videos("cam 10.MP4", "cam 9.mkv");
        calibrate("cam 10", "cam 9");
        for (String stray : List.of("._cam 9.mkv", "Thumbs.db", "notes.json", "cam 9.txt")) {
            Files.writeString(folder.resolve(stray), "stray");
        }
        images("thumbnails", ".png", 1);
        try (Recording recording = open()) {
            assertThat(recording.rig().cameras()).extracting(Camera::name).containsExactly("cam 9", "cam 10");
            assertThat(recording.rig().cameras().get(0).position().x()).isCloseTo(100, within(1e-9));
            assertThat(numbers(recording, 0)).containsExactly(10, 11, 12, 13);
            assertThat(recording.notices()).isEmpty();
        }
    }

    @Test
    void aVideoOpenedAloneDoesNotTakeItsNeighboursEntry() throws IOException {
        videos("cam1.mp4", "cam2.mp4");
        calibrate("cam0", "cam1");
        try (Recording recording = Recordings.open(RecordingSource.of(folder.resolve("cam1.mp4")))) {
            assertThat(recording.notices()).singleElement().asString().contains("approximate");
        }
    }

    @Test
    void caliscopesTimesGoByTheCamerasNumberNotTheTakes() throws IOException {
        videos("cam_0_take7.mp4", "cam_1_take7.mp4");
        calibrate("cam_0", "cam_1");
        Files.writeString(
                folder.resolve("timestamps.csv"),
                "cam_id,frame_time\n0,5.0\n0,5.1\n0,5.2\n0,5.3\n1,5.1\n1,5.2\n1,5.3\n1,5.4\n");
        try (Recording recording = open()) {
            assertThat(recording.picture(1, 0) - recording.picture(1, 1)).isEqualTo(1);
        }
    }

    @Test
    void pathsMayHaveAnyLetters() throws IOException {
        assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")));
        Path file = NumberedClips.video(
                Files.createDirectory(folder.resolve("запись 手")).resolve("κάμερα.mp4"), 5, 2);
        try (Recording recording = Recordings.open(RecordingSource.of(file))) {
            assertThat(recording.rig().cameras().get(0).name()).isEqualTo("κάμερα");
            assertThat(numbers(recording, 0)).containsExactly(5, 6);
            assertThat(recording.notices()).singleElement().asString().contains("approximate");
        }
    }

    @Test
    void namesThatDifferInFormStillMatch() throws IOException {
        videos("trial2-camA.mp4", "trial2-camB.mp4");
        calibrate("B", "A");
        assertThat(Recordings.pairing(RecordingSource.of(folder)))
                .isEqualTo(new Pairing(List.of("B", "A"), Map.of("trial2-camA", "A", "trial2-camB", "B"), false));
    }

    @Test
    void aGuessedPairingIsToldAndCanBeChangedAlongWithOffsets() throws IOException {
        videos("cam1.mp4", "cam2.mp4");
        calibrate("cam0", "cam1");
        try (Recording recording = open()) {
            assertThat(recording.notices()).singleElement().asString().contains("cam1=cam0, cam2=cam1");
        }
        try (Recording recording = Recordings.open(new RecordingSource(
                folder, null, List.of(), Map.of("cam1", "cam1", "cam2", "cam0"), Map.of("cam2", 2)))) {
            assertThat(recording.rig().cameras().get(0).position().x()).isCloseTo(100, within(1e-9));
            assertThat(numbers(recording, 1)).containsExactly(12, 13, -1, -1);
            assertThat(recording.notices()).isEmpty();
        }
        assertRefused(
                new RecordingSource(folder, null, List.of(), Map.of("cam1", "cam1", "cam2", "cam1"), Map.of()),
                "entry of its own");
    }

    @Test
    void aCalibrationOfAnotherCountIsRefusedUnlessCamerasAreChosen() throws IOException {
        videos("cam0.mp4", "cam1.mp4");
        assertRefused(RecordingSource.of(folder), "2 cameras but no calibration");
        calibrate("cam0", "cam1", "cam2");
        assertRefused(RecordingSource.of(folder), "calibration.toml", "3 cameras", "2 cameras");
        try (Recording recording =
                        Recordings.open(new RecordingSource(folder, null, List.of("cam1"), Map.of(), Map.of()));
                Recording lone = Recordings.open(RecordingSource.of(folder.resolve("cam1.mp4")))) {
            assertThat(recording.rig().cameras().get(0).position().x()).isCloseTo(100, within(1e-9));
            assertThat(lone.rig().cameras().get(0).position().x()).isCloseTo(100, within(1e-9));
        }
    }

    @Test
    void aCalibrationIsScaledToAnotherSizeOfTheSameShapeOnly() throws Exception {
        videos("cam0.mp4");
        calibrate("cam0", "cam1");
        NumberedClips.derive(folder.resolve("cam1.mp4"), "-i IN -frames:v 6 -s 128x96 -r 30 -c:v mpeg4");
        try (Recording recording = open()) {
            Intrinsics doubled = recording.rig().cameras().get(1).intrinsics();
            assertThat(List.of(doubled.fx(), doubled.cx())).containsExactly(120.0, 63.5);
            assertThat(numbers(recording, 0)).containsExactly(0, 1, 2, 3, -1, -1);
            assertThat(String.join(" ", recording.notices())).contains("scaled to 128x96", "cam0 has no picture for 2");
        }
        NumberedClips.derive(folder.resolve("cam1.mp4"), "-y -i IN -frames:v 2 -s 128x72 -c:v mpeg4");
        assertRefused(RecordingSource.of(folder), "calibration.toml", "64x48", "cam1.mp4 is 128x72");
    }

    @Test
    void droppedFramesLeaveCamerasInStep() throws Exception {
        calibrate("cam0", "cam1");
        for (int camera = 0; camera < 2; camera++) {
            NumberedClips.derive(
                    folder.resolve("cam" + camera + ".mp4"),
                    "-i IN -vf select=n-" + (2 + 3 * camera) + " -frames:v 7 -fps_mode passthrough -c:v mpeg4");
        }
        try (Recording recording = open()) {
            assertThat(numbers(recording, 0)).containsExactly(0, 1, -1, 3, 4, 5, 6, 7);
            assertThat(numbers(recording, 1)).containsExactly(0, 1, 2, 3, 4, -1, 6, 7);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%2$.2f", "%1$d,%3$d", "%1$d;%4$s", "%3$d000000,%1$d.png", "%4$s", "%1$d\t%2$.3f"})
    void timestampFilesAlignCamerasThatStartedApart(String row) throws IOException {
        videos("cam0.mp4", "cam1.mp4");
        calibrate("cam0", "cam1");
        for (int camera = 0; camera < 2; camera++) {
            StringBuilder text = new StringBuilder("\ufeff# Recorded on the rig\r\n\r\n");
            for (int i = 0; i < 4; i++) {
                int ms = 5000 + 40 * i + 90 * camera;
                text.append(String.format(
                                Locale.ROOT,
                                row,
                                i,
                                ms / 1000.0,
                                ms,
                                Double.toString(ms / 1000.0).replace('.', ',')))
                        .append("\r\n");
            }
            Files.writeString(folder.resolve("cam" + camera + "_timestamps.csv"), text);
        }
        try (Recording recording = open()) {
            assertThat(numbers(recording, 0)).containsExactly(0, 1, 2, 3, -1, -1);
            assertThat(numbers(recording, 1)).containsExactly(-1, -1, 10, 11, 12, 13);
            assertThat(recording.framesPerSecond()).isCloseTo(25, within(1e-6));
            assertThat(recording.seconds(2, 1) - recording.seconds(2, 0)).isCloseTo(0.01, within(1e-6));
        }
        Files.writeString(folder.resolve("cam1_timestamps.csv"), "1\n2\n");
        assertRefused(RecordingSource.of(folder), "cam1_timestamps.csv", "2 timestamps for 4");
    }

    @Test
    void imagesGoByTheirNumbers() throws IOException {
        calibrate("left", "right");
        images("left", ".png", 998, 999, 1000, 1004);
        images("right", ".PNG", 998, 1000, 1004);
        Files.writeString(folder.resolve("left/._998.png"), "stray");
        Images.write(NumberedClips.picture(0), folder.resolve("left/mask.png"));
        try (Recording recording = open()) {
            assertThat(numbers(recording, 0)).containsExactly(230, 231, 232, 236);
            assertThat(numbers(recording, 1)).containsExactly(230, -1, 232, 236);
        }
    }

    @Test
    void camerasMayNumberFromZeroOrOne() throws IOException {
        calibrate("a", "b");
        images("a", ".png", 0, 1, 2);
        images("b", ".jpg", 1, 2, 3);
        try (Recording recording = open()) {
            assertThat(numbers(recording, 1)).containsExactly(1, 2, 3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"4x1", "2x2", "1x4"})
    void oneVideoMayHoldAllViews(String grid) throws Exception {
        calibrate("a", "b", "c", "d");
        Path video = NumberedClips.derive(
                folder.resolve("take1.mkv"), "-i IN -vf tile=" + grid + " -fps_mode passthrough -c:v ffv1");
        for (Path path : List.of(folder, video)) {
            try (Recording recording = Recordings.open(RecordingSource.of(path))) {
                assertThat(recording.views(5))
                        .extracting(view -> NumberedClips.number((Image) view.raster()))
                        .containsExactly(20, 21, 22, 23);
            }
        }
    }

    @Test
    void unrelatedStillsKeepTheirOwnSizes() throws IOException {
        for (int i = 0; i < 4; i++) {
            Image noise = Image.blank(40 + 8 * (i / 3), 30, 3);
            new Random(i).nextBytes(noise.pixels());
            Images.write(noise, folder.resolve("IMG_000" + i + ".png"));
        }
        try (Recording recording = open()) {
            assertThat(recording.continuous()).isFalse();
            assertThat(recording.views(3))
                    .singleElement()
                    .satisfies(view -> assertThat(view.camera().intrinsics().width())
                            .isEqualTo(48)
                            .isEqualTo(view.raster().width()));
        }
    }

    @Test
    void aFolderOfAlikeImagesIsOneCamera() throws IOException {
        images(".", ".png", 64, 65, 66, 67);
        try (Recording recording = open()) {
            assertThat(recording.continuous()).isTrue();
            assertThat(numbers(recording, 0)).containsExactly(64, 65, 66, 67);
        }
    }
}

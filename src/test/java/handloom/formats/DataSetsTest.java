package handloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.RealData;
import handloom.cli.Cli;
import handloom.formats.rigs.Calibrations;
import handloom.formats.text.Documents;
import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.recording.VideoWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataSetsTest {
    @TempDir
    Path folder;

    @Test
    void umeTrackFrame20HasItsPublishedLandmarksAndPixels() {
        Path labels = RealData.resolve("recordings/umetrack/labels/recording_00.json");
        Path frame = RealData.resolve("recordings/umetrack/frame/frame20.json");
        Keypoints3d ours = Truth.read(labels).keypoints();
        Keypoints3d published = Truth.read(frame).keypoints();
        Camera camera = Calibrations.read(labels).rig().at(20).get(1);
        for (Side side : Side.values()) {
            assertThat(published.at(0, side))
                    .hasSize(21)
                    .allSatisfy((keypoint, point) -> assertThat(
                                    ours.at(20, side).get(keypoint).distance(point))
                            .isLessThan(0.001));
            double[] indexTip = Documents.json(frame)
                    .get("landmarks_px")
                    .get("cam1_hand" + side.ordinal())
                    .item(1)
                    .numbers(2);
            assertThat(camera.project(ours.at(20, side).get(Keypoint.INDEX_TIP))
                            .distance(new Vec2(indexTip[0], indexTip[1])))
                    .isLessThan(0.01);
        }
    }

    @Test
    void aUmeTrackVideoIsSplitIntoMovingCameras() throws IOException {
        Files.copy(
                RealData.resolve("recordings/umetrack/labels/recording_00.json"), folder.resolve("recording_00.json"));
        Path video = folder.resolve("recording_00.mp4");
        try (VideoWriter writer = new VideoWriter(video, 4 * 636, 480, 30, 40)) {
            for (int frame = 0; frame < 21; frame++) {
                writer.write(Image.blank(16, 16, 1));
            }
        }
        try (Recording recording = Recordings.open(RecordingSource.of(video));
                Recording still = Recordings.open(RecordingSource.of(RealData.resolve("recordings/umetrack/frame")))) {
            assertThat(recording.views(20)).hasSize(4).allSatisfy(view -> {
                assertThat(view.raster().width()).isEqualTo(636);
                assertThat(view.camera()
                                .position()
                                .distance(still.views(0)
                                        .get(view.index())
                                        .camera()
                                        .position()))
                        .isLessThan(0.001);
            });
            assertThat(recording
                            .rig()
                            .at(0)
                            .get(0)
                            .position()
                            .distance(recording.rig().at(20).get(0).position()))
                    .isGreaterThan(1);
        }
        assertThat(Truth.read(video).keypoints().frames()).contains(20);
    }

    @Test
    void exportingMhpsTruthReproducesItsFiles() throws IOException {
        Path original = RealData.resolve("recordings/mhp-original");
        Path out = folder.resolve("mhp");
        Cli.run("export", original, "--format", "mhp", "--out", out).succeeded();
        List<Path> files;
        try (Stream<Path> all = Files.walk(original)) {
            files = all.filter(Files::isRegularFile).toList();
        }
        assertThat(files).hasSizeGreaterThan(260).allSatisfy(file -> {
            Path ours = out.resolve(original.relativize(file));
            assertThat(ours).exists();
            if (file.toString().endsWith(".txt")) {
                String[] expected = Files.readString(file).strip().split("\\s+", -1);
                String[] actual = Files.readString(ours).strip().split("\\s+", -1);
                assertThat(actual).hasSameSizeAs(expected);
                for (int i = 0; i < expected.length; i++) {
                    if (!actual[i].equals(expected[i])) {
                        assertThat(Double.parseDouble(actual[i]))
                                .as("%s", file)
                                .isCloseTo(Double.parseDouble(expected[i]), within(0.001));
                    }
                }
            }
        });
        assertThat(Cli.run("info", out).succeeded())
                .isEqualTo(Cli.run("info", original).succeeded());
    }

    @Test
    void caliscopeRecordingsOpenWithTheirTimestamps() {
        Path boards = RealData.resolve("boards/charuco-4cam");
        try (Recording recording = Recordings.open(new RecordingSource(
                boards, boards.resolve("solved/camera_array.toml"), List.of(), Map.of(), Map.of()))) {
            assertThat(recording.notices()).isEmpty();
            assertThat(recording.seconds(0, 3) - recording.seconds(0, 2)).isCloseTo(0.0175, within(1e-4));
        }
    }
}

package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.Home;
import handloom.formats.Keypoints3d;
import handloom.formats.Recordings;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.image.View;
import handloom.recording.Images;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SynthCommandTest {
    @TempDir
    Path folder;

    private Path render(String name, String... options) throws IOException {
        Path black = folder.resolve("black.png");
        Images.write(Image.blank(8, 4, 1), black);
        List<Object> arguments =
                new ArrayList<>(List.of("synth", "--out", folder.resolve(name), "--frames", 2, "--panorama", black));
        arguments.addAll(List.of(options));
        Cli.run(arguments.toArray()).succeeded();
        return folder.resolve(name);
    }

    @Test
    void theTruthLiesOnTheRenderedHandsAndMatchesTheCommittedSample() throws IOException {
        Path out = render("hands");
        Keypoints3d truth = Keypoints3d.read(out.resolve("truth.csv"));
        Keypoints3d committed = Keypoints3d.read(Home.resolve("sample-sessions/headset/truth.csv"));
        try (Recording recording = Recordings.open(RecordingSource.of(out))) {
            assertThat(recording.frameCount()).isEqualTo(2);
            assertThat(recording.views(1)).hasSize(4);
            for (Side side : Side.values()) {
                assertThat(truth.at(1, side)).hasSize(Keypoint.COUNT).isEqualTo(committed.at(1, side));
                for (View view : recording.views(1)) {
                    assertThat(truth.at(1, side).values()).allSatisfy(point -> {
                        Vec2 pixel = view.camera().project(point);
                        assertThat(((Image) view.raster())
                                        .value((int) Math.round(pixel.x()), (int) Math.round(pixel.y()), 0))
                                .isGreaterThan(60);
                    });
                }
            }
        }
    }

    @Test
    void aRoomCanBeEmpty() throws IOException {
        Path out = render("empty", "--no-hands");
        assertThat(out.resolve("truth.csv")).content().hasLineCount(1);
        try (Recording recording = Recordings.open(RecordingSource.of(out))) {
            Image image = recording.image(0, 1);
            assertThat(java.util.stream.IntStream.range(0, image.width() * image.height())
                            .map(image::grey)
                            .max()
                            .orElseThrow())
                    .isLessThan(12);
        }
    }

    @Test
    void badInputIsRefusedAndNothingIsOverwritten() throws IOException {
        Path video = Files.writeString(folder.resolve("cam0.mp4"), "mine");
        Cli.run("synth", "--out", folder).refused("not an empty folder");
        Cli.run("synth", "--out", folder.resolve("new"), "--frames", 0).refused("--frames");
        Cli.run("synth", "--out", folder.resolve("new"), "--panorama", video).refused("cam0.mp4");
        assertThat(video).hasContent("mine");
        assertThat(folder.resolve("new")).doesNotExist();
    }
}

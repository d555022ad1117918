package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.formats.Recordings;
import handloom.geometry.Box;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.recording.VideoWriter;
import handloom.session.Edit;
import handloom.session.Session;
import handloom.session.Snapshot;
import handloom.tracking.Preset;
import handloom.tracking.TrackerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrackCommandTest {
    private static final String BOX = "0:cam0:right:183,154,437,371";

    @TempDir
    Path folder;

    private Path recording;
    private Path session;

    /** Six dark frames, in which there is no hand to find. */
    @BeforeEach
    void record() throws IOException {
        recording = folder.resolve("cam0.mp4");
        session = folder.resolve("work.handloom");
        try (VideoWriter video = new VideoWriter(recording, 640, 480, 30, 30)) {
            for (int frame = 0; frame < 6; frame++) {
                video.write(Image.blank(640, 480, 1));
            }
        }
    }

    private Cli track(Object... more) {
        return Cli.run(Stream.concat(Stream.of("track", recording, "--session", session), Stream.of(more))
                .toArray());
    }

    private Snapshot saved() {
        try (Session opened = Session.read(session, Recordings::open)) {
            return opened.snapshot();
        }
    }

    @Test
    void badInputIsRefusedBeforeAnythingIsWritten() {
        track("--box", "0:cam0:right:600,10,700,90")
                .refused("--box 0:cam0:right:600,10,700,90", "outside the 640x480 image");
        track("--box", "6:cam0:right:1,1,90,90").refused("frames 0 to 5, not frame 6");
        track("--box", "0:cam9:right:1,1,90,90").refused("no camera cam9, only cam0");
        track("--box", "0:cam0:both:1,1,90,90").refused("FRAME:CAMERA:HAND");
        track("--box", "0:cam0:left:90,1,1,90").refused("is empty");
        track("--models", "nowhere").refused("nowhere", "not a model pack");
        Cli.run("track", folder.resolve("none"), "--session", session).refused("none");

        assertThat(folder.toFile().list()).containsExactly("cam0.mp4");
    }

    @Test
    void aFileThatIsNoSessionIsLeftAlone() throws IOException {
        session = recording;
        byte[] before = Files.readAllBytes(session);

        track().refused("cam0.mp4", "not a Handloom session");
        assertThat(session).hasBinaryContent(before);
    }

    @Test
    void resumingRepeatsNoEditAndKeepsTheSettings() {
        Cli first = track("--box", BOX, "--no-detect", "--preset", "live");
        assertThat(first.succeeded()).contains("right hand: 0 of 6 frames");
        assertThat(first.err()).contains("No right hand was found in the box in frame 0");

        track("--box", " 0:cam0:RIGHT:183.0, 154, 437, 371\r").succeeded();
        assertThat(saved().edits().all())
                .containsExactly(new Edit.DrawnBox(0, 0, Side.RIGHT, new Box(183, 154, 437, 371)));
        assertThat(saved().settings()).isEqualTo(TrackerSettings.DEFAULT.with(Preset.LIVE));
        assertThat(saved().pendingFrames()).isZero();

        track("--run", "careful", "--preset", "accurate", "--no-detect").succeeded();
        assertThat(saved().runNames()).containsExactly("main", "careful");
        assertThat(saved().ofRun("main").settings().preset()).isEqualTo(Preset.LIVE);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("cam0.mp4", "work.handloom");
    }
}

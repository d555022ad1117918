package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.formats.Recordings;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.image.Image;
import handloom.recording.RecordingSource;
import handloom.recording.VideoWriter;
import handloom.session.PackTrackers;
import handloom.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class EvalCommandTest {
    @TempDir
    Path folder;

    private Path session;

    /** Three frames in which the right wrist is at (10, 20, 500). */
    @BeforeEach
    void save() throws IOException {
        Path recording = folder.resolve("cam0.mp4");
        try (VideoWriter video = new VideoWriter(recording, 320, 240, 30, 30)) {
            for (int frame = 0; frame < 3; frame++) {
                video.write(Image.blank(320, 240, 1));
            }
        }
        session = folder.resolve("work.handloom");
        Hand hand = new Hand(
                Side.RIGHT,
                HandShape.GENERIC,
                Skeleton.relaxedPose(new Rigid(Rotation.IDENTITY, new Vec3(10, 20, 500))));
        Session.createImported(
                        session,
                        RecordingSource.of(recording),
                        "given",
                        (_, side) -> side == Side.RIGHT ? hand : null,
                        new Session.Services(Recordings::open, new PackTrackers()))
                .close();
    }

    private Path truth(String rows) throws IOException {
        return Files.writeString(folder.resolve("truth.csv"), "frame,hand,keypoint,x,y,z\n" + rows);
    }

    @Test
    void printsJsonOrTablesAndWritesAReport() throws IOException {
        Path truth = truth(
                "0,right,wrist,10,20,500\n1,right,wrist,10,20,503\n2,right,wrist,10,20,500\n2,left,wrist,0,0,400\n3,left,wrist,0,0,400\n");
        Cli cli = Cli.run("eval", session, "--truth", truth, "--json", "--report", folder.resolve("report.html"));
        JsonNode json = new ObjectMapper().readTree(cli.succeeded());

        assertThat(Stream.of("tracked", "mkpe_mm", "mka_mm", "truth_mka_mm", "auc")
                        .map(name -> json.get(name).doubleValue()))
                .containsExactly(0.75, 1.0, 0.0, 6.0, 1.0);
        assertThat(cli.err()).contains("goes on to frame 3");
        assertThat(folder.resolve("report.html")).content().contains("Frame 1, right hand: 3.0 mm");
        assertThat(Cli.run("eval", session, "--truth", truth).succeeded())
                .containsPattern("all +4 +75.0% +1.00 +0.00 +6.00");
    }

    @Test
    void badInputGetsOneLine() throws IOException {
        Cli.run("eval", session, "--truth", truth("7,right,wrist,0,0,0\n"))
                .refused("truth.csv", "no hand in the recording's 3 frames");
        Path truth = truth("0,right,wrist,0,0,0\n");
        Cli.run("eval", session, "--truth", truth, "--report", truth).refused("must end in .html");
        Cli.run("eval", session, "--truth", truth, "--run", "other").refused("only given");
        Cli.run("eval", truth, "--truth", truth).refused("not a Handloom session");
    }
}

package handloom.ui;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.calibration.Board;
import handloom.calibration.BoardScenes;
import handloom.calibration.Fingertips;
import handloom.calibration.HandScenes;
import handloom.formats.Keypoints2d;
import handloom.formats.Recordings;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Rig;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.recording.VideoWriter;
import handloom.session.Session;
import handloom.session.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalibratingTest {
    @TempDir
    static Path boardVideos;

    @TempDir
    Path folder;

    private Desk desk;

    @BeforeAll
    static void film() throws IOException {
        BoardScenes.film(Board.parse("charuco:5x7:24"), boardVideos, 1);
    }

    @BeforeEach
    void openWindow() throws Exception {
        desk = new Desk(
                new Session.Services(Recordings::open, (_, _) -> (_, _) -> {}), folder.resolve("window.properties"));
    }

    @AfterEach
    void closeWindow() {
        desk.close();
    }

    private void pick(String button, Path path) {
        desk.picks.add(path);
        desk.click(button);
    }

    @Test
    void printsABoardAndCalibratesFromARecording() throws IOException {
        Path file = Files.writeString(folder.resolve("rig.toml"), "old");
        desk.choose("File", "Calibrate cameras…");
        desk.click("#start");
        desk.awaitText("#problem", "Choose a recording");
        desk.type("#square", "24,0");
        pick("#print", folder);
        desk.awaitText("#printed", "Print it at 100%");
        assertThat(folder.resolve("charuco-5x7-24mm.svg")).isNotEmptyFile();
        pick("#pickRecording", boardVideos);
        desk.fill("#file", file);
        desk.click("#start");

        desk.awaitText("#summary", "RMS error 0.");
        desk.click("#save");
        desk.node("Replace", javafx.scene.Node.class);
        assertThat(file).hasContent("old");
        desk.click("Replace");
        desk.awaitText("#step", "Saved");

        assertThat(BoardScenes.worstStretch(Calibrations.read(file).rig().cameras(), BoardScenes.PAIR))
                .isLessThan(0.01);
    }

    @Test
    void showsWhatLiveCamerasSeeAndRefusesTooFewViews() throws IOException {
        Path still = folder.resolve("still.mp4");
        try (VideoWriter video = new VideoWriter(still, 480, 360, 5, 10);
                Recording boards = Recordings.openUncalibrated(RecordingSource.of(boardVideos))) {
            for (int frame = 0; frame < 600; frame++) {
                video.write(boards.image(1, 0));
            }
        }
        desk.choose("File", "Calibrate cameras…");
        desk.choose("#from", "Live cameras");
        pick("#addVideo", still);
        desk.node("#use", javafx.scene.Node.class);
        desk.fill("#file", folder.resolve("rig.toml"));
        desk.click("#start");
        desk.awaitText("#advice", "Show the board");
        desk.awaitText("#gathered", "Distinct views: 1");

        desk.click("#solve");

        desk.awaitText("#problem", "Too few views");
        desk.click("#more");
        desk.awaitText("#step", "Gather");
        assertThat(folder.resolve("rig.toml")).doesNotExist();
    }

    @Test
    void labelsARecordingFromClickedFingertips() throws IOException {
        Path recording = HandScenes.film(folder.resolve("take"));
        HandScenes.sensor(1.2, 1).write(folder.resolve("leap.csv"));
        Path clicks = folder.resolve("take-sensor-clicks.csv");
        Rig rig = Rig.fixed(HandScenes.CAMERAS);
        Fingertips.write(
                HandScenes.clicks(new Random(1), 0.5).stream()
                        .filter(point -> point.frame() > 0)
                        .toList(),
                rig,
                clicks);
        desk.choose("File", "Label from another sensor…");
        pick("#pickRecording", recording);
        pick("#pickTable", folder.resolve("leap.csv"));
        desk.click("#start");
        desk.awaitText("#problem", "rate");
        desk.type("#rate", "50");
        desk.click("#start");
        desk.awaitText("#step", "Mark fingertips");

        desk.click(desk.at(0, HandScenes.tip(0, 0, Keypoint.THUMB_TIP)));
        desk.push(KeyCode.S);
        desk.click(desk.at(0, new Vec2(40, 40)));
        desk.drag(desk.at(0, new Vec2(40, 40)), desk.at(0, HandScenes.tip(0, 0, Keypoint.MIDDLE_TIP)));
        desk.click("#solve");
        desk.awaitText("#advice", "clock reads 1.");
        assertThat(Desk.fx(desk.node("#summary", Label.class)::getText)).startsWith("RMS error 0.");
        desk.click("#create");

        Snapshot labelled = desk.awaitWorkbench().document().session().snapshot();
        assertThat(labelled.trackedFrames(Side.RIGHT).size()).isEqualTo(HandScenes.FRAMES);
        assertThat(labelled.labels(20)).hasSize(2);
        assertThat(Keypoints2d.read(clicks, rig))
                .filteredOn(point -> point.frame() == 0)
                .allMatch(point -> point.pixel().distance(HandScenes.tip(0, 0, point.keypoint())) < 2)
                .extracting(Keypoints2d.Point::keypoint)
                .containsExactly(Keypoint.THUMB_TIP, Keypoint.MIDDLE_TIP);
    }
}

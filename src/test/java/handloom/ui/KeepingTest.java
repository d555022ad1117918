package handloom.ui;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.ENTER;
import static javafx.scene.input.KeyCode.O;
import static javafx.scene.input.KeyCode.W;
import static org.assertj.core.api.Assertions.assertThat;

import handloom.recording.RecordingSource;
import handloom.session.Session;
import handloom.session.SessionFiles;
import handloom.tracking.TrackerSettings;
import handloom.ui.workbench.Workbench;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class KeepingTest extends WindowFixture {
    @Test
    void workIsFoundAgainFromTheRecordingOrTheStartScreenWithNoSave() throws Exception {
        desk.picks.add(recording);
        desk.click("#openFolder");
        bench = desk.awaitWorkbench();
        desk.drawBox(0, RIGHT_BOX);
        awaitDrawnBox(0, 0, RIGHT, RIGHT_BOX);
        assertThat(recording.toFile().list()).containsExactlyInAnyOrder("cam0.mp4", "cam1.mp4", "camchain.yaml");

        restart();
        openRecording();
        awaitDrawnBox(0, 0, RIGHT, RIGHT_BOX);
        desk.push(CONTROL, W);
        desk.click("take.handloom");
        bench = desk.awaitWorkbench();
        assertThat(session().snapshot().trackedFrames(RIGHT).spans()).containsExactly(ALL);
    }

    @Test
    void aClosedSessionIsNotKeptInMemory() {
        openAndTrack();
        Stream.of(KeyCode.F2, KeyCode.F3, KeyCode.F4, KeyCode.F5, KeyCode.F6).forEach(desk::push);
        WeakReference<Session> closed = new WeakReference<>(session());
        desk.choose("File", "Close, and show recent sessions");
        desk.click("take.handloom");
        bench = desk.awaitWorkbench();

        Desk.await("the closed session to be collected", () -> {
            System.gc();
            return closed.refersTo(null);
        });
    }

    @Test
    void aMissingRecordingIsAskedForAndThenLeadsToItsSession() throws Exception {
        openAndTrack();
        Path file = session().file();
        restart();
        recording = Files.move(
                recording, Files.createDirectory(folder.resolve("elsewhere")).resolve("renamed"));
        desk.open(file);
        desk.picks.add(recording);
        desk.click("Find folder…");
        bench = desk.awaitWorkbench();
        awaitDrawnBox(0, 0, RIGHT, RIGHT_BOX);

        restart();
        openRecording();
        assertThat(session().file()).isEqualTo(file);
    }

    @Test
    void aChangedRecordingIsNoticedAndItsOldSessionKept() throws Exception {
        openAndTrack();
        Path old = session().file();
        restart();
        for (String camera : List.of("cam0.mp4", "cam1.mp4")) {
            Files.delete(recording.resolve(camera));
            film(recording.resolve(camera), 10);
        }
        desk.open(recording);
        desk.click("Keep it, and start a new session");
        bench = desk.awaitWorkbench();
        assertThat(session().file()).hasFileName("take-2.handloom");
        assertThat(session().snapshot().frameCount()).isEqualTo(10);
        assertThat(old).isNotEmptyFile();
    }

    @Test
    void aSessionInUseOpensReadOnly() {
        Path file = SessionFiles.defaultFor(recording);
        try (Session other = Session.create(file, RecordingSource.of(recording), TrackerSettings.DEFAULT, services)) {
            desk.open(recording);
            desk.click("Open read-only");
            bench = desk.awaitWorkbench();
            desk.awaitText("#hint", "Read-only");
            desk.push(O);
            desk.awaitText("#warning", "is open read-only");
            assertThat(other.snapshot().edits().all()).isEmpty();
        }
    }

    @Test
    void badInputGetsOneLineAndLeavesTheOpenSessionAlone() throws IOException {
        openAndTrack();
        Path broken = record("broken", "cam0", "cam1");
        Files.write(broken.resolve("cam1.mp4"), Arrays.copyOf(Files.readAllBytes(broken.resolve("cam0.mp4")), 500));
        desk.picks.add(broken);
        desk.push(CONTROL, O);
        desk.awaitText("#warning", "cam1.mp4");
        assertThat(Desk.fx(desk::workbench)).contains(bench);
        assertThat(SessionFiles.defaultFor(broken)).doesNotExist();
        desk.click("#dismiss");
        assertThat(desk.node("#banner", Node.class).isVisible()).isFalse();
    }

    @Test
    void camerasThatNamesDoNotPairAreShownToBePairedAndOffset() throws IOException {
        recording = record("unnamed", "front", "side");
        openRecording();
        Workbench guessed = bench;
        desk.choose("#entry0", "cam1");
        desk.type("#offset1", "two");
        desk.push(ENTER);
        desk.awaitText("#problem", "The offset of side must be a whole number");
        desk.type("#offset1", "2");
        desk.click("#apply");
        Desk.await(
                "the session anew",
                () -> desk.workbench().filter(shown -> !shown.equals(guessed)).isPresent());
        bench = desk.awaitWorkbench();
        assertThat(session().source().pairing()).isEqualTo(Map.of("front", "cam1", "side", "cam0"));
        assertThat(session().recording().image(0, 1).pixels())
                .isEqualTo(session().recording().image(2, 0).pixels());
        assertThat(Desk.fx(() -> desk.has(".dialog-sheet"))).isFalse();
    }
}

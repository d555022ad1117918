package handloom.session;

import static handloom.session.FakeScene.box;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import handloom.BadInputException;
import handloom.Home;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.recording.RecordingSource;
import handloom.tracking.Preset;
import handloom.tracking.TrackerSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreTest extends SessionFixture {
    private Path file;

    @BeforeEach
    void save() {
        session = scene.tracked(folder);
        add(box(7, RIGHT, 3));
        session.close();
        file = session.file();
    }

    private void assertOpenRefused(Path path, String message) throws IOException {
        byte[] before = Files.readAllBytes(path);
        assertThatThrownBy(() -> Session.open(path, scene.services()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
        assertThat(path).hasBinaryContent(before);
    }

    private void sql(String statement) throws SQLException {
        try (Database database = new Database(file, false)) {
            database.execute(statement);
        }
    }

    @Test
    void atRestTheSessionIsOneFile() {
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("recording", "work.handloom");
    }

    @Test
    void opensFormatVersion1() throws IOException {
        try (InputStream fixture = StoreTest.class.getResourceAsStream("/session/version-1.handloom")) {
            Files.copy(fixture, file, StandardCopyOption.REPLACE_EXISTING);
        }
        scene.frames = 40;
        session = Session.open(file, scene.services());
        Snapshot snapshot = session.snapshot();

        assertThat(session.notices()).isEmpty();
        assertThat(snapshot.edits().all())
                .containsExactlyInAnyOrder(
                        box(2, RIGHT, 3),
                        box(6, RIGHT, 3),
                        new Edit.Pin(10, 1, RIGHT, Keypoint.INDEX_TIP, new Vec2(360.5, 310)),
                        new Edit.Interpolated(RIGHT, 0, new Span(3, 5)),
                        new Edit.Hidden(LEFT, 1, new Span(12, 13)),
                        new Edit.Swapped(new Span(20, 21)),
                        new Edit.Discarded(Span.of(25)),
                        new Edit.Approved(LEFT, new Span(28, 30)),
                        new Edit.Absent(RIGHT, new Span(35, 39)));
        assertThat(snapshot.runNames()).containsExactly("main", "quick");
        assertThat(snapshot.settings()).isEqualTo(TrackerSettings.DEFAULT.withModels("general"));
        assertThat(snapshot.ofRun("quick").settings().preset()).isEqualTo(Preset.LIVE);
        assertThat(snapshot.ofRun("quick").pendingFrames()).isPositive();
        assertThat(snapshot.trackedFrames(RIGHT).spans()).containsExactly(new Span(0, 34));
        assertThat(snapshot.hand(3, LEFT)
                        .hand()
                        .keypoints()[0]
                        .distance(FakeScene.hand(3, LEFT).keypoints()[0]))
                .isLessThan(1e-3);
        assertThat(snapshot.state().run().right().pinned().frames().spans()).containsExactly(new Span(2, 18));
    }

    @Test
    void aNewerVersionIsRefusedUntouched() throws Exception {
        sql("PRAGMA user_version = 2");
        assertOpenRefused(file, "newer Handloom");
    }

    @Test
    void otherFilesAreRefusedUntouched() throws Exception {
        Path video = Files.writeString(
                folder.resolve("cam0.mp4"), "not a database, and long enough to be looked at ".repeat(20));
        assertOpenRefused(video, "not a Handloom session");
        assertThatThrownBy(() ->
                        Session.create(video, RecordingSource.of(folder), TrackerSettings.DEFAULT, scene.services()))
                .hasMessageContaining("exists already");
        assertThat(SessionFiles.isSession(video)).isFalse();
        assertThat(SessionFiles.isSession(Files.copy(file, folder.resolve("work.db"))))
                .isTrue();

        sql("CREATE TRIGGER extra AFTER UPDATE ON session BEGIN DELETE FROM edits; END");
        assertOpenRefused(file, "damaged");
    }

    @Test
    void damageGetsOneLine() throws Exception {
        byte[] sound = Files.readAllBytes(file);
        for (String damage : List.of(
                "UPDATE edits SET first = 9999, last = 9999",
                "UPDATE edits SET hand = 'third'",
                "UPDATE tracks SET poses = x'0102'",
                "UPDATE session SET recording = '{}'",
                "UPDATE runs SET settings = '{}'",
                "DELETE FROM runs",
                "DELETE FROM shapes")) {
            sql(damage);
            assertOpenRefused(file, "is damaged");
            Files.write(file, sound);
        }
        Files.write(file, Arrays.copyOf(sound, sound.length / 2));
        assertOpenRefused(file, "is damaged");
    }

    @Test
    void aSecondWriterIsRefusedButAReaderIsNot() {
        session = Session.open(file, scene.services());
        add(new Edit.Discarded(Span.of(1)));
        assertThatThrownBy(() -> Session.open(file, scene.services()))
                .hasMessageContaining("another window or command");

        try (Session reader = Session.read(file, scene.services().opener())) {
            assertThat(reader.snapshot().edits().all()).hasSize(2);
            assertRefused(reader.add(box(1, LEFT, 1)), "read-only");
        }
    }

    @Test
    void aWriterThatSlipsPastTheLockIsNotOverwritten() throws SQLException {
        session = Session.open(file, scene.services());
        sql("UPDATE session SET revision = revision + 1");

        assertRefused(session.add(box(1, LEFT, 1)), "changed by another program");
        assertThat(session.snapshot().edits().all()).hasSize(1);
    }

    @Test
    void aMovedFolderStillOpensUnderAnyName(@TempDir Path other) throws IOException {
        Path moved = Files.createDirectory(other.resolve("a b?mode=ro#1%20'"));
        Files.move(folder.resolve("recording"), moved.resolve("recording"));
        session = Session.open(Files.move(file, FakeScene.file(moved)), scene.services());

        assertThat(session.source().path()).isEqualTo(moved.resolve("recording"));
        assertThat(add(new Edit.Discarded(Span.of(1))).edits().all()).hasSize(2);
        session.close();
    }

    @Test
    void aSessionMovedAloneFindsItsRecording() throws IOException {
        Path moved =
                Files.move(file, Files.createDirectory(folder.resolve("labels")).resolve("s.handloom"));

        assertThat(SessionFiles.source(moved).path()).isEqualTo(folder.resolve("recording"));
    }

    @Test
    void aMissingRecordingCanBePointedTo() throws IOException {
        Path moved = Files.move(folder.resolve("recording"), folder.resolve("renamed"));
        assertOpenRefused(file, "no longer at");

        Session.relocated(file, moved, scene.services()).close();
        assertThat(SessionFiles.source(file).path()).isEqualTo(moved);
    }

    @Test
    void anotherRecordingIsRefused() throws IOException {
        scene.brightness = 140;
        assertOpenRefused(file, "other pictures");
        scene.frames = 300;
        assertOpenRefused(file, "has 300 frames");
    }

    @Test
    void aChangedCalibrationOrVideoIsNoticedAndTrackedAgain() throws IOException {
        scene.rig = FakeScene.RIG.scaled(1.01);
        session = Session.open(file, scene.services());
        assertThat(session.notices()).singleElement().asString().contains("calibration has changed");
        assertThat(session.snapshot().pendingFrames()).isEqualTo(FakeScene.FRAMES);
        session.close();

        Files.writeString(folder.resolve("recording/cam1.MP4"), "cut again");
        session = Session.read(file, scene.services().opener());
        assertThat(session.notices()).singleElement().asString().contains("video of cam1 has changed");
    }

    @Test
    void approvedHandsStayInMillimetresWhenTheCalibrationChanges() {
        session = Session.open(file, scene.services());
        Snapshot approved = add(new Edit.Approved(LEFT, ALL), new Edit.Approved(RIGHT, ALL));
        for (double unitsPerMm : new double[] {0.001, 0.00101, 1}) {
            session.close();
            scene.rig = FakeScene.RIG.scaled(unitsPerMm);
            session = Session.open(file, scene.services());
            Snapshot now = session.snapshot();
            assertThat(now.rig().cameras().get(1).position().x()).isBetween(99.0, 102.0);
            assertThat(now.hand(50, RIGHT)
                            .hand()
                            .distance(approved.hand(50, RIGHT).hand()))
                    .isLessThan(0.001);
        }
    }

    @Test
    void editsInAViewStayWithTheirPicturesWhenItsOffsetChanges() {
        session = Session.open(file, scene.services());
        Edit otherView = new Edit.Hidden(LEFT, 1, Span.of(30));
        add(new Edit.Hidden(RIGHT, 0, new Span(0, 4)), otherView);
        IntFunction<RecordingSource> shifted = offset ->
                new RecordingSource(session.source().path(), null, List.of(), Map.of(), Map.of("cam0", offset));
        session.close();

        assertThatThrownBy(() -> Session.open(file, shifted.apply(8), scene.services()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("box or pin in frame 7");
        session = Session.open(file, shifted.apply(2), scene.services());
        session.close();
        session = Session.open(file, scene.services());
        assertThat(session.snapshot().edits().all())
                .containsExactly(new Edit.Hidden(RIGHT, 0, new Span(0, 2)), box(5, RIGHT, 3), otherView);
    }

    @Test
    void anActionThatRunsOutOfMemoryFailsRatherThanHangs() {
        session = Session.open(file, scene.services());
        session.addListener(() -> {
            throw new OutOfMemoryError();
        });
        assertThatThrownBy(() -> session.add(new Edit.Discarded(Span.of(3))).get(60, TimeUnit.SECONDS))
                .hasCauseInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void aFolderThatTurnsReadOnlyRefusesEditsUntilItIsWritable() {
        session = Session.open(file, scene.services());
        try {
            assumeFalse(
                    !folder.toFile().setWritable(false) || Files.isWritable(folder), "this user may write anywhere");
            assertRefused(session.add(box(1, LEFT, 1)), "cannot be saved");
            try (Session reader = Session.read(file, scene.services().opener())) {
                assertThat(reader.snapshot().edits().all()).containsExactly(box(7, RIGHT, 3));
            }
        } finally {
            folder.toFile().setWritable(true);
        }
        assertThat(add(box(1, LEFT, 1)).edits().all()).hasSize(2);
    }

    @Test
    void theDefaultPlaceIsBesideTheRecordingButNeverAmongTheSamples() {
        assertThat(SessionFiles.defaultFor(folder.resolve("recording")))
                .isEqualTo(folder.resolve("recording.handloom"));
        assertThat(SessionFiles.defaultFor(Home.resolve("sample-sessions/headset"))
                        .startsWith(Home.resolve("sample-sessions")))
                .isFalse();
    }
}

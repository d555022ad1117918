package handloom.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.tracking.TrackerSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class CrashTest extends SessionFixture {
    private static final int KILLS = Integer.getInteger("handloom.kills", 4);

    private Process start(List<String> prefix, Object argument) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                EditingProcess.class.getName(),
                FakeScene.file(folder).toString(),
                argument.toString()));
        return new ProcessBuilder(command)
                .redirectError(folder.resolve("errors.txt").toFile())
                .start();
    }

    /** {@code -Dhandloom.kills=50} makes it longer. */
    @Test
    void aKilledProcessLosesNoAcknowledgedEdit() throws Exception {
        scene.create(folder, TrackerSettings.DEFAULT).close();
        Random random = new Random(4);
        for (int kill = 0; kill < KILLS; kill++) {
            Process process = start(List.of(), kill);
            String last;
            try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
                last = lines.readLine();
                assertThat(last)
                        .as(Files.readString(folder.resolve("errors.txt")))
                        .isNotNull();
                assertThatThrownBy(() -> Session.open(FakeScene.file(folder), scene.services()))
                        .hasMessageContaining("another window or command");
                Thread.sleep(random.nextInt(700));
                assertThat(process.toHandle().destroyForcibly()).isTrue();
                last = lines.lines().reduce(last, (_, later) -> later);
            } finally {
                process.destroyForcibly().waitFor();
            }
            try (Session reopened = Session.open(FakeScene.file(folder), scene.services())) {
                assertThat(last.split(" ", -1))
                        .contains(EditingProcess.digest(reopened.snapshot().edits()));
            }
        }
        session = Session.open(FakeScene.file(folder), scene.services());
        session.startTracking();
        session.awaitIdle();
        assertThat(session.snapshot().edits().all()).isNotEmpty();
        assertThat(session.snapshot().pendingFrames()).isZero();
    }

    /** A limit on file size stands in for the disk; it leaves room for SQLite's own library. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFullDiskLosesNoAcknowledgedEdit() throws Exception {
        scene.tracked(folder).close();
        Process process = start(List.of("bash", "-c", "ulimit -f 1800; exec \"$@\"", "limited"), "fill");
        List<String> lines;
        try (BufferedReader reader = process.inputReader(StandardCharsets.UTF_8)) {
            lines = reader.lines().toList();
        } finally {
            process.destroyForcibly().waitFor();
        }

        assertThat(lines).hasSizeGreaterThan(2).last().asString().contains("cannot be saved", "disk is full");
        session = Session.open(FakeScene.file(folder), scene.services());
        assertThat(session.snapshot().runNames())
                .containsAll(lines.subList(0, lines.size() - 1))
                .hasSameSizeAs(lines);
    }
}

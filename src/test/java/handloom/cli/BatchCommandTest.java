package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.image.Image;
import handloom.recording.VideoWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchCommandTest {
    @TempDir
    Path folder;

    private void record(String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        try (VideoWriter video = new VideoWriter(folder.resolve(name), 320, 240, 30, 30)) {
            for (int frame = 0; frame < 3; frame++) {
                video.write(Image.blank(320, 240, 1));
            }
        }
    }

    @Test
    void carriesOnPastBadRecordingsAndDoesNothingTwice() throws IOException {
        record("day 1/a/cam0.mp4");
        record("day 1/b/cam0.mp4");
        record("day 2/cam0.mp4");
        Files.writeString(folder.resolve("day 1/b/cam0.mp4"), "not a video");
        Path out = folder.resolve("out");
        Supplier<Cli> batch = () -> Cli.run("batch", folder, "--out", out, "--format", "boxes,video", "--no-detect");

        Cli first = batch.get();
        assertThat(first.exit()).isEqualTo(2);
        assertThat(first.err()).contains("cam0.mp4");
        assertThat(first.out()).containsPattern("a +tracked +3 .*\n.*b +failed.*\n.*day 2 +tracked");
        assertThat(out.resolve("day 1").toFile().list())
                .containsExactlyInAnyOrder("a.handloom", "a.boxes.csv", "a.video.mp4");

        record("day 1/b/cam0.mp4");
        Files.delete(out.resolve("day 2.boxes.csv"));
        assertThat(batch.get().succeeded())
                .containsPattern("a +skipped.*\n.*b +tracked.*\n.*day 2 +resumed")
                .hasLineCount(5);
    }

    @Test
    void badArgumentsAreRefusedAtOnce() {
        Cli.run("batch", folder, "--out", folder.resolve("out")).refused("holds no recordings");
        Cli.run("batch", folder, "--out", folder).refused("a folder of its own");
        Cli.run("batch", folder, "--out", "out", "--format", "pdf").refused("no format pdf");
    }

    @Test
    void theTasksOfAJobArraySplitTheRecordingsBetweenThem() {
        List<Integer> all = List.of(0, 1, 2, 3, 4, 5, 6);
        BiFunction<String, String, ArrayShare> task = (id, max) -> ArrayShare.of(Map.of(
                "SLURM_ARRAY_TASK_ID",
                id,
                "SLURM_ARRAY_TASK_MIN",
                "1",
                "SLURM_ARRAY_TASK_MAX",
                max,
                "SLURM_ARRAY_TASK_COUNT",
                "3"));

        assertThat(ArrayShare.of(Map.of()).of(all)).isEqualTo(all);
        assertThat(task.apply("1", "3").of(all)).containsExactly(0, 3, 6);
        assertThat(task.apply("5", "5").of(all)).containsExactly(2, 5);
        assertThatThrownBy(() -> task.apply("1", "4")).hasMessageContaining("evenly spaced");
    }
}

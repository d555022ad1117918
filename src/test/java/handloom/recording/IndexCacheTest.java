package handloom.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexCacheTest {
    @TempDir
    Path folder;

    @Test
    void anEntryServesUntilTheVideoChangesOrItIsDamaged() throws IOException {
        IndexCache cache = new IndexCache(folder.resolve("cache"), 0);
        Path video = Files.copy(NumberedClips.stored("h264.mp4"), folder.resolve("a.mp4"));
        VideoIndex fresh = cache.of(video);
        Path entry = folder.resolve("cache").toFile().listFiles()[0].toPath();
        Files.write(entry, Arrays.copyOf(Files.readAllBytes(entry), 100));
        assertThat(cache.of(video)).usingRecursiveComparison().isEqualTo(fresh);

        // Only the cache can still answer for a file whose content was wiped without a trace.
        FileTime changed = Files.getLastModifiedTime(video);
        Files.setLastModifiedTime(Files.write(video, new byte[(int) Files.size(video)]), changed);
        assertThat(cache.of(video)).usingRecursiveComparison().isEqualTo(fresh);

        assertThat(cache.of(NumberedClips.video(video, 0, 3)).clock().ticks()).hasSize(3);
    }
}

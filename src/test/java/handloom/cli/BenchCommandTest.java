package handloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.Home;
import handloom.formats.Recordings;
import handloom.formats.labels.ExportFormat;
import handloom.formats.labels.ImportFormat;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import handloom.recording.VideoWriter;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchCommandTest {
    @TempDir
    Path folder;

    @Test
    void reportsEveryFormatAndSaysWhatTheRecordingCannotShow() throws IOException {
        Path video = folder.resolve("one.mp4");
        try (Recording sample = Recordings.open(RecordingSource.of(Home.resolve("sample-sessions/headset")));
                VideoWriter writer = new VideoWriter(video, 640, 480, 30, 18)) {
            for (int frame = 0; frame < 8; frame++) {
                writer.write(sample.image(frame, 0));
            }
        }

        String report = Cli.run("bench", video, "--frames", 20).succeeded();

        assertThat(ExportFormat.values()).allMatch(format -> report.contains("export " + format.label()));
        assertThat(ImportFormat.values()).allMatch(format -> report.contains("import " + format.label()));
        assertThat(report).contains("A session of 20 frames", "left out: ");
    }
}

package handloom.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.BadInputException;
import handloom.RealData;
import handloom.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class MegatrackPackTest {
    @TempDir
    Path folder;

    @Test
    void tracksRealFisheyeViewsWithNoBox() throws IOException {
        Path recording = RealData.resolve("recordings/mhp-fisheye");
        Path session = folder.resolve("test.handloom");
        Cli.run("track", recording, "--session", session, "--models", "megatrack")
                .succeeded();
        JsonNode scores = new ObjectMapper()
                .readTree(Cli.run("eval", session, "--truth", recording.resolve("truth.csv"), "--json")
                        .succeeded());
        assertThat(scores.get("tracked").asDouble()).isGreaterThanOrEqualTo(0.95);
        assertThat(scores.get("mkpe_mm").asDouble()).isBetween(1.0, 12.5);
    }

    @Test
    void aPackBorrowsOnlyFromBuiltInOnes() throws IOException {
        Files.writeString(
                folder.resolve(Manifest.FILE_NAME),
                "{\"version\": 1, \"detector\": {\"pack\": \"../elsewhere\"}, \"estimator\": {\"pack\": \"megatrack\"}}");
        assertThatThrownBy(() -> ModelPack.load(folder.toString()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("../elsewhere");
    }
}

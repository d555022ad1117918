package handloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.BadInputException;
import handloom.formats.text.Staging;
import handloom.formats.text.TableWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class FullDiskTest {
    @Test
    void aTableThatDoesNotFitGetsOneLineAndLeavesTheOldOne(@TempDir Path folder) throws IOException {
        Path out = Files.writeString(folder.resolve("table.csv"), "old");

        assertThatThrownBy(() ->
                        Staging.file(out, true, _ -> new TableWriter(Path.of("/dev/full"), List.of("frame")).close()))
                .isInstanceOf(BadInputException.class)
                .hasMessageMatching(".*table\\.csv: [^:\\n]+");
        assertThat(out).hasContent("old");
    }
}

package handloom.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenCommandTest {
    @Test
    void aMissingPathIsRefusedBeforeAnyWindowOpens(@TempDir Path folder) {
        Cli.run("open", folder.resolve("take7")).refused("take7", "no such file or folder");
    }
}

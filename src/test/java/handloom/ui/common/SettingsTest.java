package handloom.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void readsVersionOne() throws IOException {
        Settings settings = read("version=1\ntheme.light=true\nsplit.across=0.4\nwindow.width=wide\n");
        assertThat(settings.flag("theme.light", false).get()).isTrue();
        assertThat(settings.number("split.across", 0)).isEqualTo(0.4);
        assertThat(settings.number("window.width", 1440)).isEqualTo(1440);
    }

    @Test
    void startsAfreshFromAnotherVersionOrADamagedFile() throws IOException {
        assertThat(read("version=2\nsplit.across=0.4\n").number("split.across", 0.6))
                .isEqualTo(0.6);
        assertThat(read("version=1\nsplit.across=0.4\nrecent=\\u12").number("split.across", 0.6))
                .isEqualTo(0.6);
    }

    @Test
    void keepsAnyPath() {
        Path file = folder.resolve("new/window.properties");
        Settings settings = new Settings(file);
        settings.put("session.C:\\手 = a", "/données/#1\n/b");
        settings.save();
        assertThat(new Settings(file).text("session.C:\\手 = a", "")).isEqualTo("/données/#1\n/b");
    }

    private Settings read(String text) throws IOException {
        return new Settings(Files.writeString(folder.resolve("window.properties"), text));
    }
}

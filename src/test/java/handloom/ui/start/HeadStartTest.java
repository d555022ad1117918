package handloom.ui.start;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.BadInputException;
import handloom.formats.Recordings;
import handloom.recording.Recording;
import handloom.recording.RecordingSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeadStartTest {
    private static final Path SAMPLE = SessionOpener.sample();

    @Test
    void theEarlyRecordingIsHandedOutOnce() {
        AtomicInteger opened = new AtomicInteger();
        HeadStart opener = new HeadStart(SAMPLE, source -> {
            opened.incrementAndGet();
            return Recordings.open(source);
        });
        try (Recording first = opener.apply(RecordingSource.of(SAMPLE))) {
            assertThat(opened).hasValue(1);
            try (Recording second = opener.apply(RecordingSource.of(SAMPLE))) {
                assertThat(second).isNotSameAs(first);
            }
        }
    }

    @Test
    void anotherSourceGetsItsOwnRecording() {
        RecordingSource one = new RecordingSource(SAMPLE, null, List.of("cam1"), Map.of(), Map.of());
        try (Recording recording = new HeadStart(SAMPLE, Recordings::open).apply(one)) {
            assertThat(recording.rig().size()).isEqualTo(1);
        }
    }

    @Test
    void aFaultReachesWhoeverAsks(@TempDir Path empty) {
        assertThatThrownBy(() -> new HeadStart(empty, Recordings::open).apply(RecordingSource.of(empty)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(empty.toString());
    }
}

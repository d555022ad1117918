package handloom.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.BadInputException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessagesTest {
    private final Messages messages = new Messages();

    @Test
    void aWarningReplacesOnlyOneThatDiffersInItsFigures() {
        Stream.of("1 unit = 46.7 mm", "cam1 has no picture", "cam2 has no picture", "1 unit = 48.1 mm")
                .forEach(messages::warn);
        assertThat(messages.warning().get().lines())
                .containsExactly("cam1 has no picture", "cam2 has no picture", "1 unit = 48.1 mm");
    }

    @Test
    void aRefusalGoesWithTheNextSuccessButANoticeStays() {
        messages.warn("The lens is assumed.");
        messages.refuse(new BadInputException("reopen it first"));
        assertThat(messages.warning().get()).contains("reopen it first");
        messages.succeed("Reopened");
        assertThat(messages.warning().get()).isEqualTo("The lens is assumed.");
    }
}

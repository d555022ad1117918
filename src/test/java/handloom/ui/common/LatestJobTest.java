package handloom.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.BadInputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LatestJobTest {
    private final Deque<Runnable> background = new ArrayDeque<>();
    private final List<Object> heard = new ArrayList<>();
    private final LatestJob job =
            new LatestJob(new Workers(background::add, Runnable::run, failure -> heard.add(failure.getMessage())));

    @Test
    void skipsOvertakenJobs() {
        IntStream.range(0, 5).forEach(i -> job.submit(() -> i, heard::add));
        work();
        assertThat(heard).containsExactly(0, 4);
    }

    @Test
    void dropsCancelledResultsAndGoesOnAfterAFailure() {
        job.submit(() -> "stale", heard::add);
        job.cancel();
        job.submit(
                () -> {
                    throw new BadInputException("broken");
                },
                heard::add);
        work();
        job.submit(() -> "fresh", heard::add);
        work();
        assertThat(heard).containsExactly("broken", "fresh");
    }

    private void work() {
        while (!background.isEmpty()) {
            background.remove().run();
        }
    }
}

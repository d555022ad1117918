package handloom.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StreamPaceTest {
    private static final long MS = 1_000_000;

    private long now;
    private final StreamPace pace = new StreamPace(() -> now);

    @BeforeEach
    void firstRead() {
        pace.tooLate(Double.NaN, 5 * MS);
    }

    private long takenMs(double sourceSeconds, long arrivalMs) {
        now = arrivalMs * MS;
        assertThat(pace.tooLate(sourceSeconds, 5 * MS)).isFalse();
        return Math.round(pace.await(sourceSeconds).takenNanos() / 1e6);
    }

    @Test
    void jitterOnTheWayDoesNotMoveTimestamps() {
        Random random = new Random(3);
        for (int frame = 0; frame < 200; frame++) {
            long late = frame % 5 == 0 ? 0 : random.nextInt(19);
            assertThat(takenMs(7000 + frame * 0.02, frame * 20L + late)).isEqualTo(frame * 20L);
        }
    }

    @Test
    void aClockThatJumpsEitherWayIsFollowed() {
        for (int frame = 0; frame < 300; frame++) {
            double jump = frame >= 200 ? 50 : frame >= 100 ? -30 : 0;
            long taken = takenMs(frame * 0.02 + jump, frame * 20L);
            if (frame < 100 || frame > 155) {
                assertThat(taken).isEqualTo(frame * 20L);
            }
        }
    }

    @Test
    void whatQueuedUpDuringOpeningIsLeftOut() {
        pace.tooLate(0, 0);
        assertThat(pace.await(0)).isNull();
        pace.tooLate(0.02, 5 * MS);
        assertThat(pace.await(0.02)).isNull();
        assertThat(takenMs(0.04, 20)).isEqualTo(20);
    }

    @Test
    void untimedPicturesThatAreReadInABurstKeepTheirSpacing() {
        for (int frame = 0; frame <= 100; frame++) {
            assertThat(takenMs(Double.NaN, frame * 20L)).isEqualTo(frame * 20L);
        }
        now = 2200 * MS;
        for (int frame = 101; frame <= 110; frame++) {
            pace.tooLate(Double.NaN, 0);
            assertThat(pace.await(Double.NaN).takenNanos()).isCloseTo(MS * frame * 20, within(MS));
        }
    }

    @Test
    void aReaderThatNeverHasToWaitDiscardsUntilItDoes() {
        now = 400 * MS;
        assertThat(pace.tooLate(0, 0)).isFalse();
        now = 600 * MS;
        assertThat(pace.tooLate(0, 0)).isTrue();
        assertThat(pace.tooLate(0, 3 * MS)).isFalse();
    }
}

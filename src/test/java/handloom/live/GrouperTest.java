package handloom.live;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.image.Image;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GrouperTest {
    private static final Image PICTURE = Image.blank(2, 2, 1);
    private static final long MS = 1_000_000;

    /** A camera that takes a picture every period from its phase on, in ms, until it stops. */
    private record Beat(double period, double phase, double stop) {}

    /** A shot, and when the taker got it. */
    private record Taken(Shot shot, long nanos) {}

    /** Plays three seconds, a millisecond at a time, for a taker that is busy for a while with each shot. */
    private static List<Taken> play(List<Beat> beats, int busyMs, double jitterMs, Random random) {
        Grouper grouper = new Grouper(beats.size());
        long[] numbers = new long[beats.size()];
        List<Taken> taken = new ArrayList<>();
        for (long now = 0, free = 0; now < 3000; now++) {
            for (int camera = 0; camera < beats.size(); camera++) {
                Beat beat = beats.get(camera);
                double due = beat.phase() + numbers[camera] * beat.period();
                if (due <= now && now < beat.stop()) {
                    long stamp = Math.round((due - jitterMs * random.nextDouble()) * MS);
                    grouper.add(new Frame(
                            camera, PICTURE, numbers[camera]++, stamp, now * MS, Math.round(beat.period() * MS)));
                }
            }
            Shot shot = now >= free ? grouper.poll(now * MS) : null;
            if (shot != null) {
                taken.add(new Taken(shot, now * MS));
                free = now + busyMs;
            }
        }
        return taken;
    }

    @Test
    void freeRunningCamerasMakeOneWholeShotAPeriodWhateverTheirPhases() {
        Random random = new Random(7);
        for (int trial = 0; trial < 50; trial++) {
            List<Beat> beats = Stream.generate(() -> new Beat(33.3, 33.3 * random.nextDouble(), 3000))
                    .limit(4)
                    .toList();
            List<Taken> taken = play(beats, 1, 2, random);
            assertThat(taken).hasSizeBetween(88, 93);
            assertThat(taken.subList(3, taken.size()))
                    .allSatisfy(one -> assertThat(one.shot().frames())
                            .hasSize(4)
                            .allMatch(frame ->
                                    Math.abs(frame.takenNanos() - one.shot().takenNanos()) <= 20 * MS));
        }
    }

    @Test
    void delayDoesNotGrowBehindASlowTaker() {
        List<Taken> taken = play(List.of(new Beat(16.7, 0, 3000), new Beat(16.7, 3, 3000)), 100, 0, new Random(1));
        assertThat(taken).hasSize(30).allMatch(one -> one.nanos() - one.shot().takenNanos() < 21 * MS);
    }

    @Test
    void theFasterCameraSetsTheBeatAndDoesNotWaitForPicturesThatAreNotDue() {
        List<Taken> taken = play(List.of(new Beat(40, 0, 3000), new Beat(10, 0, 3000)), 1, 0, new Random(1));
        assertThat(taken).hasSize(300).allMatch(one -> one.nanos() == one.shot().takenNanos());
        assertThat(taken.stream().filter(one -> one.shot().frames().size() == 2))
                .hasSize(75);
    }

    @Test
    void whicheverCameraStopsTheOtherGoesOnWithoutWaiting() {
        for (int stopping = 0; stopping < 2; stopping++) {
            List<Beat> beats = new ArrayList<>(List.of(new Beat(20, 0, 3000)));
            beats.add(stopping, new Beat(20, 0, 1000));
            assertThat(play(beats, 1, 0, new Random(1)).stream().filter(one -> one.nanos() >= 1100 * MS))
                    .hasSize(95)
                    .allMatch(one -> one.nanos() == one.shot().takenNanos());
        }
    }
}

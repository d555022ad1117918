package handloom.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CamerasTest {
    @TempDir
    Path folder;

    private final List<String> notices = new CopyOnWriteArrayList<>();

    private Cameras start(boolean loop, Object... sources) {
        Cameras cameras = new Cameras(
                Stream.of(sources)
                        .map(source -> source instanceof Source made ? made : Source.parse(source.toString()))
                        .toList(),
                loop,
                notices::add);
        cameras.start();
        return cameras;
    }

    private static Shot await(Cameras cameras, String what, Predicate<Shot> wanted) {
        List<Shot> found = new ArrayList<>();
        Waiting.until(what, () -> {
            take(cameras).filter(wanted).ifPresent(found::add);
            return !found.isEmpty();
        });
        return found.get(0);
    }

    private static Optional<Shot> take(Cameras cameras) {
        try {
            return Optional.ofNullable(cameras.take(Duration.ofMillis(100)));
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static List<Integer> present(Shot shot) {
        return shot.frames().stream().map(Frame::camera).toList();
    }

    private boolean told(String part) {
        return notices.stream().anyMatch(line -> line.startsWith("cam0") && line.contains(part));
    }

    /** The one that fails is the first, which sets the beat while it runs. */
    @ParameterizedTest
    @EnumSource(StreamServer.Format.class)
    void aStreamStallsDiesAndReturnsWhileTheOtherGoesOn(StreamServer.Format format) throws IOException {
        try (StreamServer frail = new StreamServer(format, 60, folder);
                StreamServer steady = new StreamServer(StreamServer.Format.H264, 180, folder);
                Cameras cameras = start(false, frail.url(), steady.url())) {
            Shot both = await(cameras, "both streams", shot -> shot.frames().size() == 2);
            assertThat(Films.level(both.frames().get(0).image())).isCloseTo(60, within(3));
            assertThat(Films.level(both.frames().get(1).image())).isCloseTo(180, within(3));

            notices.clear();
            frail.turn(StreamServer.Mood.STALLED);
            await(
                    cameras,
                    "word of the stall",
                    shot -> told("has stalled") && present(shot).equals(List.of(1)));
            await(cameras, "giving up on it", _ -> told("sends no pictures"));
            frail.turn(StreamServer.Mood.SENDING);
            await(
                    cameras,
                    "its recovery",
                    shot -> told("is back") && shot.frames().size() == 2);

            notices.clear();
            frail.turn(StreamServer.Mood.DEAD);
            await(
                    cameras,
                    "word of its death",
                    shot -> told("was disconnected") && present(shot).equals(List.of(1)));
            assertThat(cameras.status().get(0).rate()).isZero();
            frail.turn(StreamServer.Mood.SENDING);
            Shot again = await(
                    cameras,
                    "its return",
                    shot -> told("is back") && shot.frames().size() == 2);
            assertThat(Films.level(again.frames().get(0).image())).isCloseTo(60, within(3));
        }
    }

    @Test
    void aStreamThatIsDownAtFirstJoinsAndItsPasswordIsNeverShown() throws IOException {
        try (StreamServer server = new StreamServer(StreamServer.Format.MJPEG, 90, folder)) {
            server.turn(StreamServer.Mood.DEAD);
            try (Cameras cameras = start(false, server.url().replace("//", "//me:secret@") + "/video?token=secret")) {
                Waiting.until("the refusal", () -> take(cameras).isEmpty() && told("cannot be opened"));
                server.turn(StreamServer.Mood.SENDING);
                await(cameras, "its first picture", _ -> told("is back"));
                assertThat(notices.toString())
                        .contains(server.url() + "/video)")
                        .doesNotContain("secret");
            }
        }
    }

    @Test
    void filesPlayAtTheirOwnRateAndStayInStepFromLapToLap() throws IOException {
        Path longer = Films.write(folder.resolve("left.mp4"), 12, 50, 1);
        Path shorter = Films.write(folder.resolve("right.mkv"), 9, 50, 1);
        try (Cameras cameras = start(true, longer, shorter)) {
            assertThat(cameras.names()).containsExactly("left", "right");
            await(cameras, "the third lap", shot -> {
                assertThat(shot.frames().stream()
                                .map(frame -> Films.frameShown(frame.image()))
                                .distinct())
                        .hasSize(1);
                return shot.frames().size() == 2 && shot.frames().get(0).number() > 24;
            });
        }
    }

    @Test
    void tapsGetEveryPictureOnTimeButATakerOnlyTheNewest() throws IOException {
        List<Frame> tapped = new CopyOnWriteArrayList<>();
        Source file =
                Source.parse(Films.write(folder.resolve("a.mp4"), 20, 40, 1).toString());
        try (Cameras cameras = new Cameras(List.of(file), false, notices::add)) {
            cameras.taps().add(tapped::add);
            cameras.start();
            Waiting.until("the end", cameras::ended);

            assertThat(tapped).hasSize(20);
            assertThat(tapped.get(19).takenNanos() - tapped.get(0).takenNanos()).isCloseTo(475_000_000, within(1000L));
            assertThat(System.nanoTime()).isGreaterThanOrEqualTo(tapped.get(19).takenNanos());
            assertThat(Films.frameShown(
                            take(cameras).orElseThrow().frames().get(0).image()))
                    .isEqualTo(19);
            assertThat(take(cameras)).isEmpty();
            assertThat(cameras.status().get(0).dropped()).isEqualTo(19);
            assertThat(notices).isEmpty();
        }
    }

    @Test
    void viewsSideBySideBecomeCameras() throws IOException {
        Path file = Films.write(folder.resolve("pair.mp4"), 1, 30, 2);
        try (Cameras cameras = start(false, Source.parse(file.toString()).withViews(2))) {
            Shot shot = await(cameras, "the picture", _ -> true);
            assertThat(cameras.names()).containsExactly("cam0", "cam1");
            assertThat(shot.frames()).allMatch(frame -> frame.image().width() == Films.WIDTH);
            assertThat(Films.level(shot.frames().get(1).image())
                            - Films.level(shot.frames().get(0).image()))
                    .isBetween(3, 5);
        }
    }
}

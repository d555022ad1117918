package handloom.recording;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.image.Image;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final int PICTURES = 1000;
    private static final int KEY_INTERVAL = 50;
    private static final int PICTURE_BYTES = NumberedClips.WIDTH * NumberedClips.HEIGHT;

    private final AtomicInteger decoded = new AtomicInteger();
    private final AtomicInteger decoders = new AtomicInteger();
    private final PictureCache cache = new PictureCache(20 * PICTURE_BYTES, 100 * PICTURE_BYTES);

    /** Counts its work as a video would have to do it. */
    private final Footage footage = new Footage() {
        @Override
        public Path path() {
            return Path.of("made-up");
        }

        @Override
        public int count() {
            return PICTURES;
        }

        @Override
        public int width() {
            return NumberedClips.WIDTH;
        }

        @Override
        public int height() {
            return NumberedClips.HEIGHT;
        }

        @Override
        public int entryPoint(int picture) {
            return picture / KEY_INTERVAL * KEY_INTERVAL;
        }

        @Override
        public Decoder newDecoder(IntFunction<byte[]> memory, int threads) {
            decoders.incrementAndGet();
            return new Decoder() {
                private int next;

                @Override
                public Image decode(int picture) {
                    decoded.addAndGet(
                            picture + 1 - (next > picture ? entryPoint(picture) : Math.max(next, entryPoint(picture))));
                    next = picture + 1;
                    return NumberedClips.picture(picture % 256);
                }

                @Override
                public void close() {}
            };
        }
    };

    @Test
    void twoReadersFarApartDecodeEachPictureOnce() {
        try (ReadAhead reader = new ReadAhead(footage, cache, Runnable::run, 25, 1)) {
            for (int step = 0; step < 400; step++) {
                check(reader, step);
                check(reader, 500 + step);
            }
        }
        assertThat(decoded.get()).isBetween(800, 830);
        assertThat(decoders).hasValue(2);
    }

    @Test
    void threeReadersSoonHaveADecoderEach() {
        try (ReadAhead reader = new ReadAhead(footage, cache, Runnable::run, 25, 1)) {
            for (int step = 0; step < 3 * 300; step++) {
                check(reader, step % 3 * 300 + step / 3);
            }
        }
        assertThat(decoded.get()).isLessThan(1100);
        assertThat(decoders).hasValue(3);
    }

    @Test
    void aReaderThatSkipsPicturesGetsADecoderToo() {
        try (ReadAhead reader = new ReadAhead(footage, cache, Runnable::run, 25, 1)) {
            for (int step = 0; step < 60; step++) {
                check(reader, step);
                check(reader, 200 + step);
                check(reader, 400 + 7 * step);
            }
        }
        assertThat(decoded.get()).isLessThan(700);
        assertThat(decoders).hasValue(3);
    }

    @Test
    void oneReaderThatJumpsAboutNeedsOneDecoder() {
        try (ReadAhead reader = new ReadAhead(footage, cache, Runnable::run, 25, 1)) {
            for (int start : new int[] {700, 120, 930, 410, 260, 820}) {
                IntStream.of(0, 1, 2, 1, 0, -1, -2).forEach(step -> check(reader, start + step));
            }
        }
        assertThat(decoders).hasValue(1);
    }

    @Test
    void goingBackwardsCostsUnderTwiceAsMuchEvenBesideAnotherReader() {
        try (ReadAhead reader = new ReadAhead(footage, cache, Runnable::run, 25, 1)) {
            for (int step = 0; step < 400; step++) {
                check(reader, 999 - step);
                check(reader, step);
            }
        }
        assertThat(decoded.get()).isLessThan(400 + 2 * 400);
    }

    @Test
    void picturesAheadAreReadyAndTheCacheStaysBounded() {
        try (ReadAhead reader = new ReadAhead(footage, cache, Runnable::run, 25, 1)) {
            IntStream.range(0, 300).forEach(picture -> check(reader, picture));
            assertThat(cache.get(footage, 299 + ReadAhead.FORWARD_PICTURES)).isNotNull();
            assertThat(IntStream.range(0, PICTURES).filter(picture -> cache.get(footage, picture) != null))
                    .hasSize(20);

            // Once a reader turns back, pictures are worth keeping.
            IntStream.range(0, 200).forEach(back -> check(reader, 299 - back));
            assertThat(IntStream.range(0, PICTURES).filter(picture -> cache.get(footage, picture) != null))
                    .hasSize(100);
        }
    }

    @Test
    void manyThreadsGetTheRightPicturesOfARealVideo() {
        VideoFootage video = new VideoFootage(NumberedClips.stored("h264.mp4"));
        ExecutorService threads = Executors.newCachedThreadPool();
        PictureCache small = new PictureCache(12 * PICTURE_BYTES, 12 * PICTURE_BYTES);
        try (ReadAhead reader = new ReadAhead(video, small, threads, 4, 1)) {
            IntStream.range(0, 6)
                    .mapToObj(seed -> CompletableFuture.runAsync(
                            () -> new Random(seed)
                                    .ints(20, 10, 110)
                                    .forEach(start -> IntStream.range(0, 10)
                                            .map(step -> start + (start % 2 == 0 ? step : -step))
                                            .forEach(picture -> {
                                                small.hold(video, picture);
                                                check(reader, picture);
                                                small.release(video, picture);
                                            })),
                            threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void onlyTheMemoryOfPicturesThatNobodyHasServesAgain() {
        VideoFootage video = new VideoFootage(NumberedClips.stored("h264.mp4"));
        try (ReadAhead reader = new ReadAhead(video, cache, Runnable::run, 4, 1)) {
            cache.hold(video, 0);
            Image held = (Image) reader.picture(0);
            Image kept = (Image) reader.picture(1);
            cache.giveAway(video, 1);
            Set<byte[]> memory = Collections.newSetFromMap(new IdentityHashMap<>());
            IntStream.range(2, 100)
                    .forEach(picture -> memory.addAll(reader.picture(picture).arrays()));
            assertThat(memory).hasSizeLessThan(25);
            assertThat(Stream.of(held, kept).map(NumberedClips::number)).containsExactly(0, 1);
        }
    }

    private static void check(ReadAhead reader, int picture) {
        assertThat(NumberedClips.number((Image) reader.picture(picture))).isEqualTo(picture % 256);
    }
}

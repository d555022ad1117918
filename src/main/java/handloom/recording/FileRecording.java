package handloom.recording;

import handloom.BadInputException;
import handloom.Daemons;
import handloom.geometry.Rig;
import handloom.image.Image;
import handloom.image.Raster;
import handloom.image.View;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** A recording read from videos or images. */
public final class FileRecording implements Recording {
    private static final int FRAMES_GOING_FORWARDS = 2 * ReadAhead.FORWARD_PICTURES + 2;
    private static final int MAX_RUN = 64;

    // The cache holds ample frames within the usual size, and grows past that only to hold the fewest.
    private static final int AMPLE_FRAMES = 96;
    private static final int FEWEST_FRAMES = 20;
    private static final long LEAST_CACHE_BYTES = 128L << 20;
    private static final long USUAL_CACHE_BYTES = 224L << 20;
    private static final long MOST_CACHE_BYTES = 512L << 20;

    /** A backward reader keeps up to two and a half runs alive; the rest is for the others. */
    private static final int RUNS_IN_CACHE = 4;

    private final Rig rig;
    private final List<Feed> feeds;
    private final Timeline timeline;
    private final List<String> notices;
    private final boolean continuous;
    private final PictureCache cache;
    private final ExecutorService seeking;
    private final ExecutorService readingAhead;
    private final Map<Footage, ReadAhead> readers = new HashMap<>();

    /**
     * Where a camera's pictures come from. Several cameras may share one piece of footage.
     *
     * @param tile null for the whole picture
     */
    public record Feed(Footage footage, @Nullable Tile tile, Clock clock) {
        public int width() {
            return tile == null ? footage.width() : tile.width();
        }

        public int height() {
            return tile == null ? footage.height() : tile.height();
        }
    }

    public FileRecording(Rig rig, List<Feed> feeds, Timeline timeline, List<String> notices, boolean continuous) {
        this.rig = rig;
        this.feeds = List.copyOf(feeds);
        this.timeline = timeline;
        this.notices = List.copyOf(notices);
        this.continuous = continuous;
        List<Footage> all = feeds.stream().map(Feed::footage).distinct().toList();
        long frameBytes = all.stream().mapToLong(Footage::pictureBytes).sum();
        long capacity = cacheBytes(frameBytes);
        int runLength = (int) Math.clamp(capacity / frameBytes / RUNS_IN_CACHE, 1, MAX_RUN);
        cache = new PictureCache(Math.min(FRAMES_GOING_FORWARDS, 2 * runLength) * frameBytes, capacity);
        int cores = Runtime.getRuntime().availableProcessors();
        seeking = pool(Math.min(all.size(), cores));
        // Reading ahead leaves a core to the reader, which can work on only one frame at a time.
        readingAhead = pool(Math.max(1, Math.min(all.size() + 1, cores - 1)));
        // The videos already decode side by side.
        int threadsEach = Math.max(1, cores / all.size());
        all.forEach(
                footage -> readers.put(footage, new ReadAhead(footage, cache, readingAhead, runLength, threadsEach)));
    }

    private static ExecutorService pool(int threads) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                threads,
                threads,
                10,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Daemons.named("decode"),
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    private static long cacheBytes(long frameBytes) {
        long usual = Math.clamp(AMPLE_FRAMES * frameBytes, LEAST_CACHE_BYTES, USUAL_CACHE_BYTES);
        long most = Math.min(MOST_CACHE_BYTES, Runtime.getRuntime().maxMemory() / 4);
        return Math.min(most, Math.max(usual, FEWEST_FRAMES * frameBytes));
    }

    @Override
    public Rig rig() {
        return rig;
    }

    @Override
    public int frameCount() {
        return timeline.frameCount();
    }

    @Override
    public double framesPerSecond() {
        return timeline.framesPerSecond();
    }

    @Override
    public @Nullable Raster raster(int frame, int camera) {
        return toKeep(frame, camera, raster -> raster);
    }

    @Override
    public @Nullable Image image(int frame, int camera, IntFunction<byte[]> memory) {
        return toKeep(frame, camera, raster -> PixelConverter.image(raster, memory));
    }

    /** A picture in some form. Unless that is a copy, its memory is the caller's from now on. */
    private <T extends Raster> @Nullable T toKeep(int frame, int camera, Function<Raster, T> form) {
        Footage footage = footageOf(camera);
        int picture = picture(frame, camera);
        cache.hold(footage, picture);
        try {
            Raster raster = held(frame, camera);
            T kept = raster == null ? null : form.apply(raster);
            if (raster != null && raster.getClass().isInstance(kept)) {
                cache.giveAway(footage, picture);
            }
            return kept;
        } finally {
            cache.release(footage, picture);
        }
    }

    @Override
    public List<View> views(int frame) {
        seekTogether(frame);
        return Recording.super.views(frame);
    }

    @Override
    public Loan borrow(int frame) {
        seekTogether(frame);
        forEachPicture(frame, cache::hold);
        Runnable release = () -> forEachPicture(frame, cache::release);
        try {
            return new Loan(View.all(rig.at(frame), camera -> held(frame, camera)), release);
        } catch (RuntimeException e) {
            release.run();
            throw e;
        }
    }

    private void forEachPicture(int frame, ObjIntConsumer<Footage> action) {
        for (int camera = 0; camera < feeds.size(); camera++) {
            action.accept(footageOf(camera), picture(frame, camera));
        }
    }

    private Footage footageOf(int camera) {
        return feeds.get(camera).footage();
    }

    private @Nullable Raster held(int frame, int camera) {
        int picture = picture(frame, camera);
        if (picture < 0) {
            return null;
        }
        Feed feed = feeds.get(camera);
        Footage footage = feed.footage();
        Raster image = Objects.requireNonNull(readers.get(footage)).picture(picture);
        if ((continuous || rig.motion().isEmpty())
                && (image.width() != footage.width() || image.height() != footage.height())) {
            throw new BadInputException(
                    Objects.requireNonNullElse(imageFile(frame, camera), footage.path()),
                    "frame " + frame + " is " + image.width() + "x" + image.height() + ", but the first is "
                            + footage.width() + "x" + footage.height());
        }
        Tile tile = feed.tile();
        return tile == null ? image : Pixels.part(image, tile);
    }

    /** After a jump, the cameras seek side by side instead of in turn. */
    private void seekTogether(int frame) {
        for (int camera = feeds.size() - 1; camera > 0; camera--) {
            Footage footage = footageOf(camera);
            int picture = picture(frame, camera);
            if (picture >= 0 && !footage.equals(footageOf(0)) && cache.get(footage, picture) == null) {
                Objects.requireNonNull(readers.get(footage)).expect(picture, seeking);
            }
        }
    }

    @Override
    public int picture(int frame, int camera) {
        return frame < 0 || frame >= frameCount() ? -1 : timeline.pictures().get(camera)[frame];
    }

    @Override
    public double seconds(int frame, int camera) {
        return timeline.seconds().get(camera)[frame];
    }

    @Override
    public Path footage(int camera) {
        return footageOf(camera).path();
    }

    @Override
    public @Nullable Path imageFile(int frame, int camera) {
        int picture = picture(frame, camera);
        return picture >= 0 && footageOf(camera) instanceof ImageFootage images
                ? images.files().get(picture)
                : null;
    }

    @Override
    public List<String> notices() {
        return notices;
    }

    @Override
    public boolean continuous() {
        return continuous;
    }

    @Override
    public void close() {
        seeking.shutdownNow();
        readingAhead.shutdownNow();
        readers.values().forEach(ReadAhead::close);
        cache.clear();
    }
}

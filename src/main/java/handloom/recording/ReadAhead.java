package handloom.recording;

import handloom.BadInputException;
import handloom.image.Raster;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.concurrent.Executor;

/**
 * Follows the readers of one piece of footage and decodes ahead of each in its direction of travel. Video only decodes
 * forwards, so going backwards takes a run of pictures at a time.
 */
final class ReadAhead implements AutoCloseable {
    private static final int MAX_TRAILS = 4;

    /** A request this close to an earlier one is taken to come from the same reader. */
    private static final int SAME_READER = 4;

    static final int FORWARD_PICTURES = 9;

    private final Footage footage;
    private final PictureCache cache;
    private final DecoderPool decoders;
    private final Executor background;
    private final int runLength;
    private final Deque<Trail> trails = new ArrayDeque<>();

    /** Where one reader is; its direction is 0 until it has moved. */
    private static final class Trail {
        int position;
        int direction;
        int moves;
        boolean working;
    }

    /**
     * @param runLength how many pictures a reader may hold in the cache ahead of itself
     * @param threads for each decoder
     */
    ReadAhead(Footage footage, PictureCache cache, Executor background, int runLength, int threads) {
        this.footage = footage;
        this.cache = cache;
        this.background = background;
        this.runLength = runLength;
        decoders = new DecoderPool(footage, cache, threads);
    }

    Raster picture(int picture) {
        Trail trail;
        int direction;
        synchronized (this) {
            trail = follow(picture);
            direction = trail.direction;
        }
        Raster image = fetch(picture, direction);
        synchronized (this) {
            if (!trail.working && nextMissing(trail) >= 0) {
                trail.working = true;
                background.execute(() -> work(trail));
            }
        }
        return image;
    }

    /** Starts on a picture that is about to be asked for. */
    synchronized void expect(int picture, Executor executor) {
        int direction = follow(picture).direction;
        executor.execute(() -> fetchQuietly(picture, direction));
    }

    /** False on a fault, which the reader meets and reports when it gets there. */
    private boolean fetchQuietly(int picture, int direction) {
        try {
            fetch(picture, direction);
            return cache.get(footage, picture) != null;
        } catch (BadInputException | IllegalStateException _) {
            return false;
        }
    }

    private Raster fetch(int picture, int direction) {
        int first = direction < 0 ? Math.max(footage.entryPoint(picture), picture - runLength + 1) : picture;
        return decoders.fetch(first, picture);
    }

    private Trail follow(int picture) {
        Trail trail = trails.stream()
                .filter(near -> Math.abs(near.position - picture) <= SAME_READER)
                .min(Comparator.comparingInt(near -> Math.abs(near.position - picture)))
                .orElse(null);
        if (trail == null) {
            trail = new Trail();
            if (trails.size() == MAX_TRAILS) {
                trails.removeFirst().direction = 0;
            }
        } else {
            trails.remove(trail);
            if (picture != trail.position) {
                trail.direction = Integer.signum(picture - trail.position);
                trail.moves = Math.min(FORWARD_PICTURES, trail.moves + 1);
            }
        }
        trail.position = picture;
        trails.addLast(trail);
        // A reader that only jumps about, as in sampling a recording, never returns to a picture.
        if (trail.direction < 0
                || trails.stream().filter(other -> other.moves > 1).count() > 1) {
            cache.widen();
        }
        return trail;
    }

    /**
     * The nearest picture ahead of a reader that is not in the cache, or -1. The reach forwards grows with each move, as
     * a reader that has only just started may well jump again.
     */
    private int nextMissing(Trail trail) {
        int reach = trail.direction == 0 ? 0 : Math.min(runLength / 2, trail.direction > 0 ? trail.moves : runLength);
        for (int step = 1; step <= reach; step++) {
            int picture = trail.position + step * trail.direction;
            if (picture >= 0 && picture < footage.count() && cache.get(footage, picture) == null) {
                return picture;
            }
        }
        return -1;
    }

    /** One step at a time, so that cameras take turns on the background threads. */
    private void work(Trail trail) {
        int picture;
        int direction;
        synchronized (this) {
            picture = nextMissing(trail);
            direction = trail.direction;
        }
        boolean more = false;
        try {
            more = picture >= 0 && fetchQuietly(picture, direction);
        } finally {
            synchronized (this) {
                trail.working = more;
            }
        }
        if (more) {
            background.execute(() -> work(trail));
        }
    }

    @Override
    public void close() {
        decoders.close();
    }
}

package handloom.recording;

import handloom.image.Image;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The most recently used pictures of a recording, up to a number of bytes. It starts smaller: one reader that only goes
 * forwards never returns to a picture, and filling fresh memory for it costs as much as decoding.
 */
final class PictureCache {
    private record Key(Footage footage, int picture) {}

    private final Map<Key, Image> images = new LinkedHashMap<>(256, 0.75f, true);
    private final long capacityBytes;
    private long limitBytes;
    private long bytes;

    PictureCache(long startingBytes, long capacityBytes) {
        this.limitBytes = Math.min(startingBytes, capacityBytes);
        this.capacityBytes = capacityBytes;
    }

    /** From now on, uses the whole capacity. */
    synchronized void widen() {
        limitBytes = capacityBytes;
    }

    synchronized @Nullable Image get(Footage footage, int picture) {
        return images.get(new Key(footage, picture));
    }

    synchronized void put(Footage footage, int picture, Image image) {
        Image old = images.put(new Key(footage, picture), image);
        bytes += image.pixels().length - (old == null ? 0 : old.pixels().length);
        Iterator<Image> oldestFirst = images.values().iterator();
        while (bytes > limitBytes) {
            bytes -= oldestFirst.next().pixels().length;
            oldestFirst.remove();
        }
    }

    synchronized void clear() {
        images.clear();
        bytes = 0;
    }
}

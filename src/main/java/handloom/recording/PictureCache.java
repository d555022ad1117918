package handloom.recording;

import handloom.image.Raster;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The most recently used pictures of a recording, up to a number of bytes. It starts smaller: one reader that only goes
 * forwards never returns to a picture, and filling fresh memory for it costs as much as decoding.
 *
 * <p>A picture that leaves passes its memory on to a new one. So a reader must {@link #hold} a picture from before it
 * asks for it until it has done with it, or else {@link #giveAway} it while it is held.
 */
final class PictureCache {
    private static final int MAX_SPARES = 3 * 8;

    private record Key(Footage footage, int picture) {}

    private record Entry(Raster raster, boolean givenAway) {}

    private final Map<Key, Entry> entries = new LinkedHashMap<>(256, 0.75f, true);
    private final Map<Key, Integer> holders = new HashMap<>();
    private final Deque<byte[]> spares = new ArrayDeque<>();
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

    synchronized @Nullable Raster get(Footage footage, int picture) {
        Entry entry = entries.get(new Key(footage, picture));
        return entry == null ? null : entry.raster();
    }

    synchronized void put(Footage footage, int picture, Raster raster) {
        Entry old = entries.put(new Key(footage, picture), new Entry(raster, false));
        bytes += size(raster) - (old == null ? 0 : size(old.raster()));
        Iterator<Map.Entry<Key, Entry>> oldestFirst = entries.entrySet().iterator();
        while (bytes > limitBytes) {
            Map.Entry<Key, Entry> oldest = oldestFirst.next();
            bytes -= size(oldest.getValue().raster());
            if (!oldest.getValue().givenAway() && !holders.containsKey(oldest.getKey())) {
                spares.addAll(oldest.getValue().raster().arrays());
            }
            oldestFirst.remove();
        }
        while (spares.size() > MAX_SPARES) {
            spares.removeFirst();
        }
    }

    synchronized void hold(Footage footage, int picture) {
        holders.merge(new Key(footage, picture), 1, Integer::sum);
    }

    synchronized void release(Footage footage, int picture) {
        holders.computeIfPresent(new Key(footage, picture), (_, count) -> count == 1 ? null : count - 1);
    }

    /** Leaves a picture's memory to the garbage collector, for a reader that may keep it. */
    synchronized void giveAway(Footage footage, int picture) {
        entries.computeIfPresent(new Key(footage, picture), (_, entry) -> new Entry(entry.raster(), true));
    }

    /** Memory for a new picture, with any content. */
    byte[] memory(int length) {
        synchronized (this) {
            for (Iterator<byte[]> newestFirst = spares.descendingIterator(); newestFirst.hasNext(); ) {
                byte[] spare = newestFirst.next();
                if (spare.length == length) {
                    newestFirst.remove();
                    return spare;
                }
            }
        }
        return new byte[length];
    }

    synchronized void clear() {
        entries.clear();
        spares.clear();
        bytes = 0;
    }

    private static long size(Raster raster) {
        long size = 0;
        for (byte[] array : raster.arrays()) {
            size += array.length;
        }
        return size;
    }
}

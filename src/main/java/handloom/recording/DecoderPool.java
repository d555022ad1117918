package handloom.recording;

import handloom.image.Raster;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A few decoders on one piece of footage. Each request goes to the decoder that stands just before it, so readers at
 * different positions settle on one each and none makes another seek.
 */
final class DecoderPool implements AutoCloseable {
    /** Tracking forwards, tracking backwards, and the window. */
    private static final int MAX_DECODERS = 3;

    /** Waiting for a decoder that is this many pictures short beats starting another. */
    private static final int WORTH_WAITING = 8;

    private final Footage footage;
    private final PictureCache cache;
    private final Lock lock = new ReentrantLock();
    private final Condition released = lock.newCondition();

    /** The least recently used comes first. */
    private final List<Slot> slots = new ArrayList<>();

    private boolean closed;

    /** A decoder and the run of pictures that it is working on or did last. */
    private static final class Slot {
        Footage.@Nullable Decoder decoder;
        boolean busy;
        int first;
        int last = -1;
    }

    DecoderPool(Footage footage, PictureCache cache) {
        this.footage = footage;
        this.cache = cache;
    }

    /** Picture {@code last}. If it has to be decoded, those from {@code first} on are cached on the way. */
    Raster fetch(int first, int last) {
        Slot slot;
        lock.lock();
        try {
            while (true) {
                if (closed) {
                    throw new IllegalStateException(footage.path() + " is closed");
                }
                Raster cached = cache.get(footage, last);
                if (cached != null) {
                    return cached;
                }
                slot = choose(first, last);
                if (!slot.busy) {
                    break;
                }
                released.awaitUninterruptibly();
            }
            slot.busy = true;
            slot.first = first;
            slot.last = last;
            slots.remove(slot);
            slots.add(slot);
        } finally {
            lock.unlock();
        }
        return decode(slot);
    }

    private Slot choose(int first, int last) {
        int entry = footage.entryPoint(first);
        Slot best = null;
        for (Slot slot : slots) {
            if (slot.busy && slot.first <= last && last <= slot.last) {
                return slot;
            }
            boolean onTheWay = slot.last + 1 >= entry && slot.last < first;
            if (onTheWay
                    && (!slot.busy || first - slot.last <= WORTH_WAITING)
                    && (best == null || slot.last > best.last)) {
                best = slot;
            }
        }
        if (best != null) {
            return best;
        }
        // A reader going backwards keeps the decoder that did its previous run.
        return slots.stream()
                .filter(slot -> !slot.busy && slot.first == last + 1)
                .findFirst()
                .orElseGet(() -> slots.size() < MAX_DECODERS
                        ? new Slot()
                        : slots.stream().filter(slot -> !slot.busy).findFirst().orElse(slots.get(0)));
    }

    private Raster decode(Slot slot) {
        try {
            if (slot.decoder == null) {
                slot.decoder = footage.newDecoder(cache::memory);
            }
            for (int picture = slot.first; ; picture++) {
                Raster image = slot.decoder.decode(picture);
                cache.put(footage, picture, image);
                if (picture == slot.last) {
                    return image;
                }
            }
        } finally {
            lock.lock();
            try {
                slot.busy = false;
                released.signalAll();
            } finally {
                lock.unlock();
            }
        }
    }

    /** Waits for the work in hand, since freeing a decoder under it would crash the process. */
    @Override
    public void close() {
        lock.lock();
        try {
            closed = true;
            while (slots.stream().anyMatch(slot -> slot.busy)) {
                released.awaitUninterruptibly();
            }
            for (Slot slot : slots) {
                if (slot.decoder != null) {
                    slot.decoder.close();
                }
            }
            slots.clear();
        } finally {
            lock.unlock();
        }
    }
}

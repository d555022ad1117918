package handloom.recording;

import handloom.image.Raster;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A few decoders on one piece of footage. Each request goes to the decoder that stands just before it, so readers at
 * different positions settle on one each and none makes another seek. A decoder holds many pictures, so another one is
 * made only when readers keep coming back to where one was taken from; a reader that jumps about needs just one.
 */
final class DecoderPool implements AutoCloseable {
    /** The tracker, the window and an export. */
    private static final int MAX_DECODERS = 3;

    /** Waiting for a decoder that is this many pictures short beats starting another. */
    private static final int WORTH_WAITING = 8;

    private static final int RETURNS_FOR_THIRD = 4;

    private final Footage footage;
    private final PictureCache cache;
    private final int threads;
    private final Lock lock = new ReentrantLock();
    private final Condition released = lock.newCondition();

    /** The least recently used comes first. */
    private final List<Slot> slots = new ArrayList<>();

    /** The runs from which decoders were lately taken away, the latest last. */
    private final Deque<Run> left = new ArrayDeque<>();

    /** How many moves of a decoder in a row went back to such a run. */
    private int returns;

    private boolean closed;

    private record Run(int first, int last) {
        boolean adjoins(Run other) {
            return first == other.last + 1 || last + 1 == other.first;
        }
    }

    /** A decoder and the run of pictures that it is working on or did last. */
    private static final class Slot {
        Footage.@Nullable Decoder decoder;
        boolean busy;
        Run run = new Run(0, -1);
    }

    DecoderPool(Footage footage, PictureCache cache, int threads) {
        this.footage = footage;
        this.cache = cache;
        this.threads = threads;
    }

    /** Picture {@code last}. If it has to be decoded, those from {@code first} on are cached on the way. */
    Raster fetch(int first, int last) {
        Run run = new Run(first, last);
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
                slot = choose(run);
                if (!slot.busy) {
                    break;
                }
                released.awaitUninterruptibly();
            }
            if (slot.decoder == null) {
                returns = 0;
            } else if (!slot.run.adjoins(run) && !onTheWay(slot.run, run)) {
                noteMove(slot.run, run);
            }
            slot.busy = true;
            slot.run = run;
            slots.remove(slot);
            slots.add(slot);
        } finally {
            lock.unlock();
        }
        return decode(slot);
    }

    private void noteMove(Run from, Run to) {
        returns = left.stream().anyMatch(old -> old.adjoins(to) || onTheWay(old, to)) ? returns + 1 : 0;
        left.addLast(from);
        if (left.size() > MAX_DECODERS) {
            left.removeFirst();
        }
    }

    /** Whether a decoder that did one run reaches the other without a seek. */
    private boolean onTheWay(Run done, Run next) {
        return done.last() + 1 >= footage.entryPoint(next.first()) && done.last() < next.first();
    }

    private Slot choose(Run run) {
        int first = run.first();
        int last = run.last();
        Slot best = null;
        for (Slot slot : slots) {
            if (slot.busy && slot.run.first() <= last && last <= slot.run.last()) {
                return slot;
            }
            if (onTheWay(slot.run, run)
                    && (!slot.busy || first - slot.run.last() <= WORTH_WAITING)
                    && (best == null || slot.run.last() > best.run.last())) {
                best = slot;
            }
        }
        if (best != null) {
            return best;
        }
        // A reader going backwards keeps the decoder that did its previous run.
        List<Slot> idle = slots.stream().filter(slot -> !slot.busy).toList();
        return idle.stream().filter(slot -> slot.run.adjoins(run)).findFirst().orElseGet(() -> {
            // Nobody waits behind the only decoder, even if it is just reading ahead of where a jump came from.
            boolean wanted = slots.size() < 2 ? idle.isEmpty() || returns > 0 : returns >= RETURNS_FOR_THIRD;
            if (wanted && slots.size() < MAX_DECODERS) {
                return new Slot();
            }
            return (idle.isEmpty() ? slots : idle).getFirst();
        });
    }

    private Raster decode(Slot slot) {
        try {
            if (slot.decoder == null) {
                slot.decoder = footage.newDecoder(cache::memory, threads);
            }
            for (int picture = slot.run.first(); ; picture++) {
                Raster image = slot.decoder.decode(picture);
                cache.put(footage, picture, image);
                if (picture == slot.run.last()) {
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

package handloom.live;

import handloom.image.Image;
import handloom.recording.Capture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads one source, on a thread of its own. A camera or stream that fails is tried again until it is back. */
final class Feed implements Runnable {
    private static final long RETRY_MILLIS = 500;
    private static final long STALLED_NANOS = 1_000_000_000;

    /** The weight of each new interval in the running period. */
    private static final double SMOOTHING = 0.05;

    private final Source source;
    private final int firstCamera;
    private final StartingGate gate;
    private final boolean loop;
    private final Consumer<List<Frame>> sink;
    private long counted;
    private long takenNanos = System.nanoTime();
    private volatile double periodNanos;
    private volatile long deliveredNanos;
    private volatile Health health = Health.CONNECTING;

    Feed(Source source, int firstCamera, StartingGate gate, boolean loop, Consumer<List<Frame>> sink) {
        this.source = source;
        this.firstCamera = firstCamera;
        this.gate = gate;
        this.loop = loop;
        this.sink = sink;
    }

    Source source() {
        return source;
    }

    int firstCamera() {
        return firstCamera;
    }

    Health health() {
        Health known = health;
        boolean silent = System.nanoTime() - deliveredNanos > Math.max(STALLED_NANOS, 3 * periodNanos);
        return known.equals(Health.LIVE) && silent && !source.isFile() ? Health.STALLED : known;
    }

    /** Pictures a second, lately. */
    double rate() {
        return health().equals(Health.LIVE) ? 1e9 / periodNanos : 0;
    }

    @Override
    public void run() {
        try {
            if (source.isFile()) {
                playFile();
            } else {
                while (!Thread.currentThread().isInterrupted()) {
                    connect();
                    Thread.sleep(RETRY_MILLIS);
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void playFile() throws InterruptedException {
        boolean sound = connect();
        while (sound && loop) {
            sound = connect();
        }
        health = sound ? Health.ENDED : new Health(Health.State.ENDED, health.words());
        gate.leave();
    }

    /** Delivers pictures for as long as they come; false unless that was up to the end of a file. */
    private boolean connect() throws InterruptedException {
        try (Capture capture = new Capture(source.input(), source.wish())) {
            Pace pace = source.isFile() ? new FilePace(gate, capture.rate()) : new StreamPace(System::nanoTime);
            if (periodNanos == 0) {
                periodNanos = 1e9 / capture.rate();
            }
            long before = counted;
            while (capture.advance(pace)) {
                Pace.Moment moment = pace.await(capture.seconds());
                if (moment != null) {
                    deliver(capture, moment, before + capture.count());
                }
            }
            if (counted == before) {
                throw new IOException("holds no pictures");
            }
            return true;
        } catch (IOException e) {
            health = new Health(Health.State.FAILED, String.valueOf(e.getMessage()));
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            // The message may begin with the file's name, which the caller has already.
            String cause = String.valueOf(e.getMessage()).replace(source.input() + ": ", "");
            health = new Health(Health.State.FAILED, "failed: " + cause);
        }
        return false;
    }

    private void deliver(Capture capture, Pace.Moment moment, long count) {
        long taken = Math.max(takenNanos + 1000, moment.takenNanos());
        if (count == counted + 1 && health.equals(Health.LIVE)) {
            double period = periodNanos;
            periodNanos = period + SMOOTHING * (Math.min((double) (taken - takenNanos), 3 * period) - period);
        }
        takenNanos = taken;
        counted = count;
        List<Frame> frames = new ArrayList<>();
        for (Image view : capture.views(source.views())) {
            frames.add(new Frame(
                    firstCamera + frames.size(), view, count - 1, taken, moment.arrivedNanos(), (long) periodNanos));
        }
        deliveredNanos = System.nanoTime();
        health = Health.LIVE;
        sink.accept(frames);
    }
}

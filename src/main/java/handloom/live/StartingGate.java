package handloom.live;

import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicLong;

/** Starts files together, on every lap, so that their pictures stay in step. */
final class StartingGate {
    private final AtomicLong freeNanos = new AtomicLong(System.nanoTime());
    private final Phaser phaser;
    private volatile long startNanos;

    StartingGate(int files) {
        phaser = new Phaser(files) {
            @Override
            protected boolean onAdvance(int lap, int remaining) {
                startNanos = Math.max(freeNanos.get(), System.nanoTime());
                return false;
            }
        };
    }

    /** Waits for the other files, and gives the time of everyone's first picture. */
    long await() throws InterruptedException {
        phaser.awaitAdvanceInterruptibly(phaser.arrive());
        return startNanos;
    }

    /** Keeps the next lap from starting before a time. */
    void busyUntil(long nanos) {
        freeNanos.accumulateAndGet(nanos, Math::max);
    }

    /** The others no longer wait for the caller. */
    void leave() {
        phaser.arriveAndDeregister();
    }
}

package handloom.live;

import java.util.concurrent.locks.LockSupport;

/** Plays a file at its own rate: each picture arrives when it is due. */
final class FilePace implements Pace {
    private static final long LATEST_NANOS = 1_000_000_000;

    private final StartingGate gate;
    private final double periodSeconds;
    private double firstSeconds = Double.NaN;
    private double elapsedSeconds;
    private long startNanos;
    private boolean started;

    FilePace(StartingGate gate, double rate) {
        this.gate = gate;
        periodSeconds = 1 / rate;
    }

    @Override
    public boolean tooLate(double seconds, long waitedNanos) {
        return started && System.nanoTime() - startNanos - (seconds - firstSeconds) * 1e9 > LATEST_NANOS;
    }

    @Override
    public Moment await(double seconds) throws InterruptedException {
        if (started) {
            double stated = seconds - firstSeconds;
            elapsedSeconds = stated > elapsedSeconds ? stated : elapsedSeconds + periodSeconds;
        } else {
            firstSeconds = seconds;
            startNanos = gate.await();
            started = true;
        }
        long due = startNanos + Math.round(elapsedSeconds * 1e9);
        gate.busyUntil(due + Math.round(periodSeconds * 1e9));
        while (due - System.nanoTime() > 0) {
            LockSupport.parkNanos(due - System.nanoTime());
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        return new Moment(due, due);
    }
}

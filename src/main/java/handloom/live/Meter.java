package handloom.live;

import handloom.hand.Side;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Counts tracked shots and their delays, in memory that does not grow. */
final class Meter {
    private static final double BIN_MS = 0.1;

    /** Longer delays than the last bin's five seconds count as that. */
    private static final int BINS = 50_000;

    private static final double SMOOTHING = 0.1;

    private final long[] delays = new long[BINS];
    private final long[] withHand = new long[Side.values().length];
    private final double[] cameraDelayMs;
    private long shots;
    private long firstNanos;
    private long lastNanos;

    Meter(int cameras) {
        cameraDelayMs = new double[cameras];
    }

    synchronized void add(Shot shot, Set<Side> found, long doneNanos) {
        lastNanos = shot.takenNanos();
        if (shots++ == 0) {
            firstNanos = lastNanos;
        }
        delays[(int) Math.min(BINS - 1, Math.ceil((doneNanos - shot.arrivedNanos()) / 1e6 / BIN_MS))]++;
        found.forEach(side -> withHand[side.ordinal()]++);
        for (Frame frame : shot.frames()) {
            double before = cameraDelayMs[frame.camera()];
            double delayMs = (doneNanos - frame.arrivedNanos()) / 1e6;
            cameraDelayMs[frame.camera()] = before == 0 ? delayMs : before + SMOOTHING * (delayMs - before);
        }
    }

    synchronized LiveFigures figures(List<Cameras.Status> cameras) {
        return new LiveFigures(
                shots,
                (lastNanos - firstNanos) / 1e9,
                delayMs(0.5),
                delayMs(0.95),
                withHand[Side.LEFT.ordinal()],
                withHand[Side.RIGHT.ordinal()],
                IntStream.range(0, cameras.size())
                        .mapToObj(i -> new LiveFigures.PerCamera(cameras.get(i), cameraDelayMs[i]))
                        .toList());
    }

    private double delayMs(double share) {
        int bin = 0;
        for (long seen = delays[0]; seen < share * shots; seen += delays[bin]) {
            bin++;
        }
        return bin * BIN_MS;
    }
}

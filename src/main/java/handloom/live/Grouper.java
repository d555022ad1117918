package handloom.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups pictures by timestamp, and keeps only the newest groups. The fastest camera that is running sets the beat, and
 * each of the others gives its nearest picture, so cameras need not be triggered together. One thread at a time.
 */
final class Grouper {
    private static final int KEPT_PICTURES = 6;

    /** A picture may lie this many periods from the beat. More than half, or jitter would leave some beats empty. */
    private static final double REACH = 0.6;

    /** A camera that is this many of its periods behind the others is not waited for. */
    private static final int ABSENT_PERIODS = 4;

    /** The wait for a late picture is one period and this. */
    private static final long PATIENCE_NANOS = 15_000_000;

    private final List<Lane> lanes;
    private long lastBeatNanos = Long.MIN_VALUE;

    /** One camera's recent pictures. */
    private static final class Lane {
        final Deque<Frame> frames = new ArrayDeque<>();
        long lastUsed = -1;
        long used;
        long lastGone = -1;

        void dropOldest() {
            lastGone = frames.removeFirst().number();
        }

        Frame newest() {
            return frames.getLast();
        }
    }

    Grouper(int cameras) {
        lanes = Stream.generate(Lane::new).limit(cameras).toList();
    }

    void add(Frame frame) {
        Lane lane = lanes.get(frame.camera());
        lane.frames.add(frame);
        if (lane.frames.size() > KEPT_PICTURES) {
            lane.dropOldest();
        }
    }

    /** How many of a camera's pictures will never be in a shot. */
    long dropped(int camera) {
        Lane lane = lanes.get(camera);
        return Math.max(lane.lastUsed, lane.lastGone) + 1 - lane.used;
    }

    /** The newest shot that is whole, or has been waited for long enough. Older ones are dropped. */
    @Nullable
    Shot poll(long nowNanos) {
        List<Lane> running = running();
        if (running.isEmpty()) {
            return null;
        }
        long shortest = running.stream()
                .mapToLong(lane -> lane.newest().periodNanos())
                .min()
                .orElseThrow();
        // Cameras of about one rate would otherwise take turns.
        Lane leader = running.stream()
                .filter(lane -> lane.newest().periodNanos() <= 1.25 * shortest)
                .findFirst()
                .orElseThrow();
        for (Iterator<Frame> beats = leader.frames.descendingIterator(); beats.hasNext(); ) {
            Frame beat = beats.next();
            if (beat.number() <= leader.lastUsed || beat.takenNanos() <= lastBeatNanos) {
                return null;
            }
            if (nowNanos - beat.arrivedNanos() > beat.periodNanos() + PATIENCE_NANOS
                    || running.stream().noneMatch(lane -> awaited(lane.newest(), beat))) {
                return shot(beat);
            }
        }
        return null;
    }

    private List<Lane> running() {
        List<Lane> heard = lanes.stream().filter(lane -> !lane.frames.isEmpty()).toList();
        long latest = heard.stream()
                .mapToLong(lane -> lane.newest().takenNanos())
                .max()
                .orElse(0);
        return heard.stream()
                .filter(lane -> latest - lane.newest().takenNanos()
                        <= ABSENT_PERIODS * lane.newest().periodNanos())
                .toList();
    }

    /** Whether a camera has nothing for this beat yet, but should soon. */
    private static boolean awaited(Frame newest, Frame beat) {
        long early = beat.takenNanos() - newest.takenNanos();
        return early > beat.periodNanos() / 2 && newest.periodNanos() - early <= REACH * beat.periodNanos();
    }

    private Shot shot(Frame beat) {
        lastBeatNanos = beat.takenNanos();
        ToDoubleFunction<Frame> apart = frame -> Math.abs(frame.takenNanos() - beat.takenNanos());
        List<Frame> frames = new ArrayList<>();
        for (Lane lane : lanes) {
            lane.frames.stream()
                    .filter(frame -> apart.applyAsDouble(frame) <= REACH * beat.periodNanos())
                    .min(Comparator.comparingDouble(apart))
                    .ifPresent(frame -> {
                        frames.add(frame);
                        lane.used += frame.number() > lane.lastUsed ? 1 : 0;
                        lane.lastUsed = Math.max(lane.lastUsed, frame.number());
                    });
            while (lane.frames.size() > 1 && lane.frames.getFirst().takenNanos() <= beat.takenNanos()) {
                lane.dropOldest();
            }
        }
        return new Shot(beat.takenNanos(), List.copyOf(frames));
    }
}

package handloom.live;

import handloom.BadInputException;
import handloom.Daemons;
import handloom.geometry.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Running cameras, streams and files. One consumer takes their newest shots; taps get every picture. */
public final class Cameras implements AutoCloseable {
    /** How long a source may fail before its first picture. Streams are often started along with this program. */
    public static final long GRACE_NANOS = 3_000_000_000L;

    private static final long POLL_MILLIS = 5;
    private static final long CLOSING_MILLIS = 2000;

    /** After the files end, their last shot may still be waiting for a picture. */
    private static final long LAST_SHOT_NANOS = 1_000_000_000;

    private final List<String> names;
    private final List<Feed> feeds = new ArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private final List<Consumer<Frame>> taps = new CopyOnWriteArrayList<>();
    private final Map<Feed, Health> told = new HashMap<>();
    private final Consumer<String> notices;
    private final Grouper grouper;

    /**
     * A camera's state and figures.
     *
     * @param rate pictures a second, lately
     * @param dropped how many of its pictures were in no shot
     */
    public record Status(String name, Source source, Health health, double rate, long dropped) {
        /** Its health as a sentence, without the full stop. */
        public String sentence() {
            return name + " (" + source.input() + ") " + health.words();
        }
    }

    /**
     * @param loop whether files begin again when all have ended
     * @param notices told in one line, on the thread that takes shots, when a source fails or comes back
     */
    public Cameras(List<Source> sources, boolean loop, Consumer<String> notices) {
        this.notices = notices;
        names = Source.names(sources);
        if (names.isEmpty() || names.size() > Rig.MAX_CAMERAS) {
            throw new BadInputException("a rig has 1 to " + Rig.MAX_CAMERAS + " cameras, not " + names.size());
        }
        grouper = new Grouper(names.size());
        StartingGate gate =
                new StartingGate((int) sources.stream().filter(Source::isFile).count());
        int camera = 0;
        for (Source source : sources) {
            source.check();
            feeds.add(new Feed(source, camera, gate, loop, this::deliver));
            camera += source.views();
        }
    }

    public void start() {
        for (Feed feed : feeds) {
            threads.add(daemon("capture-" + names.get(feed.firstCamera()), feed));
        }
    }

    public List<String> names() {
        return names;
    }

    /** Each hears every picture on the thread that captured it, and must not wait. */
    List<Consumer<Frame>> taps() {
        return taps;
    }

    /** The newest shot not yet taken, or null if none comes in time. */
    public @Nullable Shot take(Duration patience) throws InterruptedException {
        tellChanges();
        long deadline = System.nanoTime() + patience.toNanos();
        synchronized (grouper) {
            while (true) {
                long now = System.nanoTime();
                Shot shot = grouper.poll(ended() ? now + LAST_SHOT_NANOS : now);
                if (shot != null || now - deadline > 0) {
                    return shot;
                }
                grouper.wait(POLL_MILLIS);
            }
        }
    }

    /** Whether all sources are files that have ended. */
    public boolean ended() {
        return feeds.stream().allMatch(feed -> feed.health().state() == Health.State.ENDED);
    }

    /** In the cameras' order. */
    public List<Status> status() {
        List<Status> all = new ArrayList<>();
        synchronized (grouper) {
            for (Feed feed : feeds) {
                for (int view = 0; view < feed.source().views(); view++) {
                    int camera = all.size();
                    all.add(new Status(
                            names.get(camera), feed.source(), feed.health(), feed.rate(), grouper.dropped(camera)));
                }
            }
        }
        return all;
    }

    private void deliver(List<Frame> frames) {
        taps.forEach(tap -> frames.forEach(tap));
        synchronized (grouper) {
            frames.forEach(grouper::add);
            grouper.notifyAll();
        }
    }

    private void tellChanges() {
        List<Status> all = status();
        for (Feed feed : feeds) {
            Status status = all.get(feed.firstCamera());
            Health now = status.health();
            Health before = told.put(feed, now);
            if (now.isFault() && !now.equals(before)) {
                notices.accept(status.sentence()
                        + (now.state() == Health.State.ENDED ? "." : "; it rejoins when it is back."));
            } else if (now.equals(Health.LIVE) && before != null && before.isFault()) {
                notices.accept(status.name() + " is back.");
            }
        }
    }

    /** Waits briefly for the sources to be let go, so that they can be opened again at once. */
    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
        try {
            for (Thread thread : threads) {
                thread.join(CLOSING_MILLIS);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** A started thread that does not keep the program alive. */
    static Thread daemon(String name, Runnable task) {
        Thread thread = Daemons.named(name).newThread(task);
        thread.start();
        return thread;
    }
}

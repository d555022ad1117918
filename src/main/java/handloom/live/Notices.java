package handloom.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/** One-line remarks for the user, of which the latest are kept for whoever listens later. */
final class Notices implements Consumer<String> {
    private static final int KEPT = 32;

    private final Deque<String> latest = new ArrayDeque<>();
    private final List<Consumer<String>> listeners = new ArrayList<>();

    @Override
    public synchronized void accept(String line) {
        latest.add(line);
        if (latest.size() > KEPT) {
            latest.removeFirst();
        }
        listeners.forEach(listener -> listener.accept(line));
    }

    /** Unless it was said lately. */
    synchronized void once(String line) {
        if (!latest.contains(line)) {
            accept(line);
        }
    }

    synchronized void listen(Consumer<String> listener) {
        latest.forEach(listener);
        listeners.add(listener);
    }
}

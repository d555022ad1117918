package handloom.session;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Holds the present snapshot. Writers take turns on its lock; readers never wait. */
final class Ledger {
    /** Older ones are forgotten. */
    private static final int MOST_NOTICES = 50;

    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final List<Consumer<String>> noticeListeners = new ArrayList<>();
    private final Deque<String> notices = new ArrayDeque<>();
    private volatile Snapshot snapshot;

    Ledger(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    Snapshot snapshot() {
        return snapshot;
    }

    /** For a caller that has held the lock since it read the state that it changed. */
    void publish(State state) {
        snapshot = new Snapshot(snapshot.scene(), state);
    }

    /** Changes the active run if the change is still wanted once it is this caller's turn. */
    boolean track(BooleanSupplier wanted, UnaryOperator<Run> change) {
        synchronized (this) {
            if (!wanted.getAsBoolean()) {
                return false;
            }
            publish(snapshot.state().with(change.apply(snapshot.state().run())));
        }
        changed();
        return true;
    }

    List<Runnable> listeners() {
        return listeners;
    }

    void changed() {
        listeners.forEach(Runnable::run);
    }

    void notice(String text) {
        synchronized (notices) {
            if (text.equals(notices.peekLast())) {
                return;
            }
            notices.add(text);
            if (notices.size() > MOST_NOTICES) {
                notices.remove();
            }
            noticeListeners.forEach(listener -> listener.accept(text));
        }
    }

    void onNotice(Consumer<String> listener) {
        synchronized (notices) {
            notices.forEach(listener);
            noticeListeners.add(listener);
        }
    }

    List<String> notices() {
        synchronized (notices) {
            return List.copyOf(notices);
        }
    }
}

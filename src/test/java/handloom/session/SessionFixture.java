package handloom.session;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.BadInputException;
import handloom.hand.Side;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A scene and a session on it that is closed after each test. */
abstract class SessionFixture {
    static final Side LEFT = Side.LEFT;
    static final Side RIGHT = Side.RIGHT;
    static final Span ALL = new Span(0, FakeScene.FRAMES - 1);
    static final TrackerSettings NO_DETECTOR = TrackerSettings.DEFAULT.with(TrackerSettings.DetectorPolicy.OFF);

    final FakeScene scene = new FakeScene();

    @TempDir
    Path folder;

    Session session;

    @AfterEach
    void close() {
        if (session != null) {
            session.close();
        }
    }

    Snapshot settled(CompletableFuture<Void> action) {
        Session.await(action);
        session.awaitIdle();
        return session.snapshot();
    }

    Snapshot add(Edit... edits) {
        return settled(session.apply("Edit", List.of(edits), List.of()));
    }

    List<Span> stamped(Side side, int stamp) {
        return FakeScene.stamped(session.snapshot(), side, stamp);
    }

    void assertRefused(CompletableFuture<Void> action, String message) {
        assertThatThrownBy(() -> Session.await(action))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    /** Holds the tracker the next time that it reaches a frame. */
    Gate holdAt(int frame) {
        Gate gate = new Gate(new CompletableFuture<>(), new CompletableFuture<>());
        scene.beforeFrame = now -> {
            if (now == frame && gate.reached().complete(null)) {
                gate.opened().orTimeout(60, TimeUnit.SECONDS).join();
            }
        };
        return gate;
    }

    record Gate(CompletableFuture<Void> reached, CompletableFuture<Void> opened) {
        void await() {
            reached.orTimeout(60, TimeUnit.SECONDS).join();
        }

        void open() {
            opened.complete(null);
        }
    }
}

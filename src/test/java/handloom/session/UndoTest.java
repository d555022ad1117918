package handloom.session;

import static handloom.session.FakeScene.DETECTED;
import static handloom.session.FakeScene.box;
import static org.assertj.core.api.Assertions.assertThat;

import handloom.hand.Side;
import handloom.tracking.TrackerSettings;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UndoTest extends SessionFixture {
    /** Some edits wait for the tracker and some interrupt it. All the while, approved labels stay as they were. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void anyEditsUndoneGiveTheStartAndRedoneGiveTheEnd(int seed) {
        Random random = new Random(seed * 7919L);
        scene.outOfView.put(LEFT, FrameSet.of(List.of(new Span(50, 60), Span.of(300))));
        session = seed % 3 == 0 ? scene.create(folder, NO_DETECTOR) : scene.tracked(folder);
        State start = session.snapshot().state();
        for (int i = 0; i < 25; i++) {
            Snapshot before = session.snapshot();
            if (random.nextInt(12) == 0) {
                Session.await(
                        random.nextBoolean()
                                ? session.addRun("run " + i, NO_DETECTOR)
                                : session.retrack(
                                        new Span(100, 300), session.snapshot().settings()));
            } else {
                RandomEdits.apply(session, RandomEdits.next(random, before.edits()));
            }
            if (random.nextBoolean()) {
                session.awaitIdle();
            }
            Snapshot after = session.snapshot();
            for (Side side : Side.values()) {
                assertThat(before.edits()
                                .approved(side)
                                .intersection(after.edits().approved(side))
                                .filter(frame -> !Objects.equals(before.hand(frame, side), after.hand(frame, side)))
                                .spans())
                        .isEmpty();
            }
        }
        session.snapshot().runNames().forEach(name -> {
            Session.await(session.selectRun(name));
            session.startTracking();
            session.awaitIdle();
        });
        State end = session.snapshot().state();
        assertThat(end).isNotEqualTo(start);
        assertThat(session.snapshot().pendingFrames()).isZero();

        while (session.undoName().isPresent()) {
            Session.await(session.undo());
        }
        assertThat(settled(session.undo()).state()).isEqualTo(start);
        assertThat(onDisk()).isEqualTo(start);

        while (session.redoName().isPresent()) {
            Session.await(session.redo());
        }
        assertThat(settled(session.redo()).state()).isEqualTo(end);
        assertThat(onDisk()).isEqualTo(end);
    }

    private State onDisk() {
        try (Session reader = Session.read(session.file(), scene.services().opener())) {
            return reader.snapshot().state();
        }
    }

    @Test
    void undoAndRedoBringTracksBackWithoutTheTracker() {
        session = scene.tracked(folder);
        settled(session.add(box(100, RIGHT, 1)));
        scene.passes.clear();
        assertThat(session.undoName()).contains("Draw box");

        settled(session.undo());
        assertThat(stamped(RIGHT, DETECTED)).containsExactly(ALL);
        assertThat(session.redoName()).contains("Draw box");
        settled(session.redo());
        assertThat(stamped(RIGHT, 1)).containsExactly(ALL);
        assertThat(scene.passes).isEmpty();

        settled(session.undo());
        add(new Edit.Discarded(Span.of(3)));
        assertThat(session.redoName()).isEmpty();
    }

    @Test
    void undoKeepsWhatTheTrackerHasDoneElsewhereSince() {
        session = scene.create(folder, TrackerSettings.DEFAULT);
        Gate gate = holdAt(100);
        session.startTracking();
        gate.await();
        Session.await(session.add(new Edit.Approved(RIGHT, new Span(0, 20))));
        gate.open();
        session.awaitIdle();

        assertThat(settled(session.undo()).trackedFrames(RIGHT).spans()).containsExactly(ALL);
        assertThat(scene.passes).hasSize(1);
    }
}

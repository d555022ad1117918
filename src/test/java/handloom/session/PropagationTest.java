package handloom.session;

import static handloom.session.FakeScene.DETECTED;
import static handloom.session.FakeScene.box;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import handloom.BadInputException;
import handloom.hand.Side;
import handloom.tracking.Pass;
import handloom.tracking.TrackerSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PropagationTest extends SessionFixture {
    private static final Set<Side> BOTH = Set.of(LEFT, RIGHT);

    @Test
    void oneBoxAndDetectionVisitEachFrameOnce() {
        session = scene.create(folder, TrackerSettings.DEFAULT);
        add(box(150, RIGHT, 5));

        assertThat(scene.passes).containsExactly(new Pass(BOTH, 150, 399, true), new Pass(BOTH, 149, 0, true));
        assertThat(stamped(RIGHT, 5)).containsExactly(ALL);
        assertThat(stamped(LEFT, DETECTED)).containsExactly(ALL);
        assertThat(session.progress()).isEqualTo(new Progress(false, 400, 400));
    }

    @Test
    void boxesOnBothHandsShareTheirPasses() {
        session = scene.create(folder, NO_DETECTOR);
        add(box(150, RIGHT, 5), box(150, LEFT, 6));

        assertThat(scene.passes).containsExactly(new Pass(BOTH, 150, 399, false), new Pass(BOTH, 149, 0, false));
    }

    @Test
    void bothSidesOfABoxFillInTogether() {
        scene.frames = 2000;
        session = scene.create(folder, NO_DETECTOR);
        add(box(1000, RIGHT, 5));

        assertThat(scene.passes).extracting(Pass::from).startsWith(1000, 999);
        assertThat(stamped(RIGHT, 5)).containsExactly(new Span(0, 1999));
    }

    @Test
    void aBoxRestartsItsHandUpToTheNeighbouringEdits() {
        session = scene.tracked(folder);
        add(box(100, RIGHT, 1));
        add(new Edit.Approved(RIGHT, new Span(300, 310)));
        add(box(200, RIGHT, 2));

        assertThat(stamped(RIGHT, 2)).containsExactly(new Span(101, 299));
        assertThat(stamped(RIGHT, 1)).containsExactly(new Span(0, 100), new Span(300, 399));
        assertThat(stamped(LEFT, DETECTED)).containsExactly(ALL);
    }

    @Test
    void aBoxReachesASingleFrameBehindIt() {
        session = scene.create(folder, NO_DETECTOR);
        add(box(1, RIGHT, 1));

        assertThat(stamped(RIGHT, 1)).containsExactly(ALL);
    }

    @Test
    void boxesGivenTogetherMeetHalfWayOrWhereOneIsLost() {
        scene.outOfView.put(LEFT, FrameSet.of(Span.of(120)));
        session = scene.create(folder, NO_DETECTOR);
        add(box(100, RIGHT, 1), box(300, RIGHT, 2));
        add(box(100, LEFT, 3), box(300, LEFT, 4));

        assertThat(stamped(RIGHT, 1)).containsExactly(new Span(0, 200));
        assertThat(stamped(RIGHT, 2)).containsExactly(new Span(201, 399));
        assertThat(stamped(LEFT, 3)).containsExactly(new Span(0, 119));
        assertThat(stamped(LEFT, 4)).containsExactly(new Span(121, 399));
    }

    @Test
    void olderTracksStayBeyondALoss() {
        scene.outOfView.put(RIGHT, FrameSet.of(new Span(250, 259)));
        session = scene.tracked(folder);
        add(box(100, RIGHT, 1));

        assertThat(stamped(RIGHT, 1)).containsExactly(new Span(0, 249));
        assertThat(stamped(RIGHT, DETECTED)).containsExactly(new Span(260, 399));
    }

    @Test
    void stillsCarryNothingOver() {
        scene.continuous = false;
        session = scene.tracked(folder);
        add(box(100, RIGHT, 1));

        assertThat(stamped(RIGHT, DETECTED)).containsExactly(new Span(0, 99), new Span(101, 399));
    }

    @Test
    void aBoxWithNoHandStaysAsDrawnWithANotice() {
        session = scene.create(folder, NO_DETECTOR);
        Edit.DrawnBox drawn = box(10, LEFT, FakeScene.EMPTY);
        Snapshot snapshot = add(drawn);

        assertThat(snapshot.labels(10)).containsExactly(new Label(0, LEFT, drawn.box(), Label.Source.DRAWN, null));
        assertThat(snapshot.trackedFrames(LEFT).spans()).isEmpty();
        assertThat(snapshot.pendingFrames()).isZero();
        assertThat(session.notices()).singleElement().asString().contains("No left hand", "frame 10");
    }

    @Test
    void anEditWinsOverThePassThatItInterrupts() {
        session = scene.create(folder, NO_DETECTOR);
        Gate gate = holdAt(200);
        Session.await(session.add(box(0, RIGHT, 1)));
        gate.await();
        assertThat(stamped(RIGHT, 1)).containsExactly(new Span(0, 199));
        assertThat(session.progress()).isEqualTo(new Progress(true, 200, 400));

        Session.await(session.apply(
                "Edit", List.of(box(300, RIGHT, 2), new Edit.Absent(RIGHT, new Span(185, 195))), List.of()));
        List<Boolean> staleLanded = Collections.synchronizedList(new ArrayList<>());
        session.addListener(() -> staleLanded.add(session.snapshot().tracked(190, RIGHT)
                || Objects.equals(FakeScene.stamp(session.snapshot().hand(200, RIGHT)), 1)));
        gate.open();
        session.awaitIdle();

        assertThat(staleLanded).containsOnly(false);
        assertThat(scene.passes.get(1).from()).isEqualTo(300);
        assertThat(stamped(RIGHT, 1)).containsExactly(new Span(0, 184));
        assertThat(stamped(RIGHT, 2)).containsExactly(new Span(196, 399));
    }

    @Test
    void framesApprovedAheadOfTheTrackerAreFollowedIntoOnceReopened() {
        session = scene.create(folder, NO_DETECTOR);
        Edit.Approved tooEarly = new Edit.Approved(RIGHT, new Span(250, FakeScene.FRAMES - 1));
        Gate gate = holdAt(200);
        Session.await(session.add(box(0, RIGHT, 1)));
        gate.await();
        Session.await(session.add(tooEarly));
        gate.open();
        session.awaitIdle();
        assertThat(stamped(RIGHT, 1)).containsExactly(new Span(0, 249));

        settled(session.remove(tooEarly));
        assertThat(stamped(RIGHT, 1)).containsExactly(ALL);
    }

    @Test
    void stoppedWorkResumesAfterReopeningWhereItEnded() {
        session = scene.create(folder, TrackerSettings.DEFAULT);
        Gate gate = holdAt(200);
        Session.await(session.add(box(0, RIGHT, 1)));
        gate.await();
        session.stopTracking();
        gate.open();
        session.awaitIdle();
        assertThat(session.snapshot().pendingFrames()).isEqualTo(199);
        session.close();

        scene.passes.clear();
        session = Session.open(FakeScene.file(folder), scene.services());
        session.startTracking();
        add(box(0, RIGHT, 1));

        assertThat(scene.passes).containsExactly(new Pass(BOTH, 201, 399, true));
        assertThat(session.snapshot().edits().all()).hasSize(1);
        assertThat(session.undoName()).isEmpty();
        assertThat(stamped(RIGHT, 1)).containsExactly(ALL);
    }

    @Test
    void aFailingTrackerKeepsItsResultsAndSaysWhy() {
        scene.beforeFrame = frame -> {
            if (frame == 100) {
                throw new BadInputException("cam0.mp4: is cut off");
            }
        };
        session = scene.create(folder, TrackerSettings.DEFAULT);
        session.startTracking();

        assertThatThrownBy(session::awaitIdle).hasMessage("cam0.mp4: is cut off");
        assertThat(stamped(LEFT, DETECTED)).containsExactly(new Span(0, 99));
        assertThat(session.progress().running()).isFalse();
    }

    @Test
    void theRigIsInMillimetresOnceItsUnitsAreKnown() {
        scene.mmPerUnit = 1000;
        scene.rig = FakeScene.RIG.scaled(0.001);
        session = scene.tracked(folder);

        assertThat(session.snapshot().rig().cameras().get(1).position().x()).isCloseTo(100, within(1e-9));
        assertThat(session.notices()).singleElement().asString().contains("metres");
    }
}

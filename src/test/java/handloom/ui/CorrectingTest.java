package handloom.ui;

import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.DELETE;
import static javafx.scene.input.KeyCode.DIGIT1;
import static javafx.scene.input.KeyCode.E;
import static javafx.scene.input.KeyCode.ESCAPE;
import static javafx.scene.input.KeyCode.F;
import static javafx.scene.input.KeyCode.I;
import static javafx.scene.input.KeyCode.O;
import static javafx.scene.input.KeyCode.Q;
import static javafx.scene.input.KeyCode.R;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.V;
import static javafx.scene.input.KeyCode.W;
import static javafx.scene.input.KeyCode.X;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.session.Edits;
import handloom.session.FakeScene;
import handloom.session.Label;
import handloom.session.Snapshot;
import handloom.session.Span;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import org.junit.jupiter.api.Test;

class CorrectingTest extends WindowFixture {
    @Test
    void boxesAreDrawnMovedResizedAndDeletedInNamedSteps() {
        openAndTrack();
        awaitDrawnBox(0, 0, RIGHT, RIGHT_BOX);
        assertThat(label(session().snapshot(), 70, 1, RIGHT).orElseThrow().source())
                .isEqualTo(Label.Source.TRACKED);

        desk.drag(desk.at(0, new Vec2(485, 165)), desk.at(0, new Vec2(505, 195)));
        awaitDrawnBox(0, 0, RIGHT, new Box(390, 180, 520, 370));
        assertThat(session().undoName()).contains("Move box");

        desk.drag(desk.at(0, new Vec2(520, 370)), desk.at(0, new Vec2(700, 420)));
        awaitDrawnBox(0, 0, RIGHT, new Box(390, 180, 639, 420));
        assertThat(session().undoName()).contains("Resize box");

        desk.push(DELETE);
        awaitState(
                "no edits or tracks",
                now -> now.edits().all().isEmpty() && now.trackedFrames(RIGHT).isEmpty());
        desk.push(CONTROL, Z);
        awaitDrawnBox(0, 0, RIGHT, new Box(390, 180, 639, 420));
        assertThat(session().snapshot().trackedFrames(RIGHT).spans()).containsExactly(ALL);
        desk.push(CONTROL, SHIFT, Z);
        awaitState("the deletion redone", now -> now.edits().all().isEmpty());
    }

    @Test
    void trackedBoxesAreResizedIntoDrawnOnesOrDeletedFromTheirView() {
        openAndTrack();
        goTo(10);
        Box tracked = label(session().snapshot(), 10, 1, RIGHT).orElseThrow().box();
        desk.drag(
                desk.at(1, new Vec2(tracked.x1(), tracked.y0())),
                desk.at(1, new Vec2(tracked.x1() + 40, tracked.y0() - 30)));
        awaitDrawnBox(10, 1, RIGHT, new Box(tracked.x0(), tracked.y0() - 30, tracked.x1() + 40, tracked.y1()));

        desk.push(F);
        awaitFrame(11);
        desk.push(DELETE);
        awaitEdits(edits -> edits.hidden(RIGHT, 1), Span.of(11));
        assertThat(session().snapshot().labels(11)).extracting(Label::camera).containsExactly(0);
    }

    @Test
    void aBoxForTheWrongHandIsMendedWithOneKey() {
        openRecording();
        desk.push(DIGIT1);
        desk.awaitText("#hint", "Drag a box around the left hand");
        desk.drawBox(0, RIGHT_BOX);
        awaitDrawnBox(0, 0, LEFT, RIGHT_BOX);
        desk.awaitText("#hint", "This box is the left hand");

        desk.push(X);
        awaitDrawnBox(0, 0, RIGHT, RIGHT_BOX);
        desk.awaitText("#hint", "This box is the right hand");
        assertThat(session().snapshot().trackedFrames(LEFT).isEmpty()).isTrue();
        assertThat(session().snapshot().trackedFrames(RIGHT).spans()).containsExactly(ALL);
        desk.push(CONTROL, Z);
        awaitState("no trace of the slip", now -> now.edits().all().isEmpty());
    }

    @Test
    void aDraggedKeypointMovesTheHandAtOnceAndStaysPinned() {
        openAndTrack();
        goTo(30);
        Camera camera = FakeScene.RIG.cameras().getFirst();
        int tip = Keypoint.INDEX_TIP.ordinal();
        Vec2 start = camera.project(FakeScene.hand(30, RIGHT).keypoints()[tip]);
        Vec2 goal = start.plus(new Vec2(16, -14));
        Predicate<Hand> reaches = hand -> camera.project(hand.keypoints()[tip]).distance(goal) < 4;

        Node otherView = desk.view(1);
        Callable<Integer> greyPixels =
                () -> Desk.pixels(otherView, colour -> colour.getSaturation() < 0.05 && colour.getBrightness() > 0.5);
        int withoutCurve = Desk.fx(greyPixels);

        for (boolean calledOff : new boolean[] {true, false}) {
            desk.move(desk.at(0, start));
            desk.hold(MouseButton.PRIMARY);
            desk.move(desk.at(0, goal));
            Desk.await(
                    "the hand under the cursor",
                    () -> reaches.test(bench.frame().hands().getValue().hands().getFirst()));
            Desk.await("the epipolar curve", () -> greyPixels.call() > withoutCurve + 200);
            assertThat(session().snapshot().edits().at(30)).isEmpty();
            if (calledOff) {
                desk.push(ESCAPE);
                Desk.await(
                        "the hand as it was",
                        () -> !reaches.test(
                                bench.frame().hands().getValue().hands().getFirst()));
            }
            desk.letGo(MouseButton.PRIMARY);
        }
        Snapshot pinned = awaitState("the pin", now -> !now.edits().at(30).isEmpty());
        assertThat(pinned.hand(30, RIGHT).hand()).matches(reaches);
        assertThat(camera.project(pinned.hand(31, RIGHT).hand().keypoints()[tip])
                        .distance(goal))
                .isLessThan(start.distance(goal) / 2);
    }

    @Test
    void framesAreMarkedAbsentHiddenSwappedAndDiscarded() {
        openAndTrack();
        goTo(70);
        desk.push(O);
        awaitEdits(edits -> edits.absent(RIGHT), new Span(70, 79));
        goTo(75);
        desk.push(O);
        awaitEdits(edits -> edits.absent(RIGHT), new Span(70, 74));

        select(new Span(10, 15), RIGHT);
        hover(1);
        desk.push(SHIFT, O);
        awaitEdits(edits -> edits.hidden(RIGHT, 1), new Span(10, 15));

        select(new Span(30, 35), RIGHT);
        desk.click("#swap");
        awaitEdits(Edits::swapped, new Span(30, 35));
        assertThat(session().snapshot().trackedFrames(LEFT).spans()).containsExactly(new Span(30, 35));

        desk.push(ESCAPE);
        goTo(60);
        desk.push(Q);
        desk.push(V);
        desk.push(W);
        desk.push(SHIFT, DELETE);
        awaitEdits(Edits::discarded, new Span(60, 70));

        goTo(5);
        desk.push(R);
        awaitFrame(10);
        desk.push(R);
        awaitFrame(30);
        desk.push(E);
        desk.awaitText("#hint", "Hidden (right hand, cam1, frames 10 to 15)");
        desk.push(DELETE);
        awaitEdits(edits -> edits.hidden(RIGHT, 1));
    }

    @Test
    void boxesBetweenTwoDrawnOnesAreInterpolated() {
        openRecording();
        desk.drawBox(1, new Box(40, 20, 140, 100));
        awaitDrawnBox(0, 1, RIGHT, new Box(40, 20, 140, 100));
        goTo(20);
        desk.drawBox(1, new Box(80, 60, 180, 140));
        awaitDrawnBox(20, 1, RIGHT, new Box(80, 60, 180, 140));
        desk.push(I);
        awaitEdits(edits -> edits.interpolated(RIGHT, 1), new Span(0, 20));
        Label halfway = label(session().snapshot(), 10, 1, RIGHT).orElseThrow();
        assertThat(halfway.source()).isEqualTo(Label.Source.INTERPOLATED);
        assertThat(halfway.box()).matches(box -> near(box, new Box(60, 40, 160, 120)));
    }

    @Test
    void trackingStopsAndResumesAndHandsAreFoundWithoutABox() {
        gate = new CompletableFuture<>();
        openRecording();
        desk.click("#detect");
        Desk.await(
                "the tracker at the gate",
                () -> gate.getNumberOfDependents() > 0
                        && bench.document().progress().get().running());
        desk.click("#stop");
        gate.complete(true);
        assertThat(awaitState("the stop", now -> now.tracked(40, RIGHT)).tracked(60, RIGHT))
                .isFalse();
        desk.click("#resume");
        awaitState(
                "both hands",
                now -> now.trackedFrames(LEFT).size() + now.trackedFrames(RIGHT).size() == 2 * FRAMES);
    }
}

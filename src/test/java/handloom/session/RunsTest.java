package handloom.session;

import static handloom.session.FakeScene.DETECTED;
import static handloom.session.FakeScene.box;
import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.recording.RecordingSource;
import handloom.tracking.TrackerSettings;
import org.junit.jupiter.api.Test;

class RunsTest extends SessionFixture {
    @Test
    void aNewRunSharesEditsAndApprovedLabelsAndLeavesTheOtherAlone() {
        session = scene.tracked(folder);
        add(box(100, RIGHT, 4), new Edit.Approved(LEFT, new Span(10, 20)));
        State before = session.snapshot().state();
        scene.outOfView.put(LEFT, FrameSet.of(new Span(0, 49)));

        Snapshot snapshot = settled(session.addRun(" blind ", NO_DETECTOR));

        assertThat(snapshot.runNames()).containsExactly("main", "blind");
        assertThat(snapshot.settings()).isEqualTo(NO_DETECTOR);
        assertThat(stamped(RIGHT, 4)).containsExactly(ALL);
        assertThat(stamped(LEFT, DETECTED)).containsExactly(new Span(10, 20));
        assertThat(snapshot.edits()).isEqualTo(before.edits());
        assertThat(snapshot.ofRun("main").state().run()).isEqualTo(before.run());
        assertRefused(session.addRun("blind", NO_DETECTOR), "already");
        assertRefused(session.selectRun("other"), "only main, blind");
    }

    @Test
    void anEditReachesAnotherRunWhenThatIsSelected() {
        session = scene.tracked(folder);
        settled(session.addRun("second", TrackerSettings.DEFAULT));
        add(box(100, RIGHT, 4));
        add(new Edit.Approved(RIGHT, new Span(0, 9)));
        assertThat(FakeScene.stamped(session.snapshot().ofRun("main"), RIGHT, 4))
                .containsExactly(new Span(0, 9));

        settled(session.selectRun("main"));
        assertThat(stamped(RIGHT, 4)).containsExactly(ALL);

        assertThat(settled(session.removeRun("main")).runName()).isEqualTo("second");
        assertRefused(session.removeRun("second"), "at least one");
    }

    @Test
    void theTrackerNeverTouchesImportedHands() {
        Session.createImported(
                        FakeScene.file(folder),
                        RecordingSource.of(folder),
                        "glove",
                        (frame, side) -> side == RIGHT && frame < 300 ? FakeScene.hand(frame, side) : null,
                        scene.services())
                .close();
        session = Session.open(FakeScene.file(folder), scene.services());
        add(box(100, RIGHT, 4));
        settled(session.retrack(ALL, session.snapshot().settings()));
        assertThat(add(new Edit.Absent(RIGHT, new Span(0, 9))).hand(5, RIGHT)).isNull();
        settled(session.remove(new Edit.Absent(RIGHT, ALL)));
        assertThat(scene.passes).isEmpty();

        settled(session.addRun("seen", TrackerSettings.DEFAULT));
        assertThat(stamped(RIGHT, 4)).containsExactly(ALL);
        add(new Edit.Swapped(new Span(20, 30)));
        add(new Edit.Approved(RIGHT, ALL));
        assertThat(settled(session.selectRun("glove")).imported()).isTrue();
        assertThat(stamped(RIGHT, DETECTED)).containsExactly(new Span(0, 299));
    }

    @Test
    void runsAreComparedWhereTheyDifferMost() {
        session = scene.tracked(folder);
        scene.outOfView.put(LEFT, FrameSet.of(new Span(30, 35)));
        settled(session.addRun("second", TrackerSettings.DEFAULT));
        Vec2 tip = FakeScene.RIG
                .cameras()
                .getFirst()
                .project(FakeScene.hand(200, RIGHT).keypoints()[8]);
        Snapshot before = session.snapshot();
        Snapshot after = add(new Edit.Pin(200, 0, RIGHT, Keypoint.INDEX_TIP, tip.plus(new Vec2(20, 0))));

        assertThat(RunDifference.largest(before.ofRun("main"), after))
                .extracting(place -> place.side() + " " + place.frame())
                .containsExactly("LEFT 30", "RIGHT 200");
    }
}

package handloom.session;

import static handloom.session.FakeScene.DETECTED;
import static handloom.session.FakeScene.box;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.geometry.Box;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.tracking.TrackedHand;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EditingTest extends SessionFixture {
    private static final Span SOME = new Span(100, 150);

    @BeforeEach
    void track() {
        session = scene.tracked(folder);
    }

    private List<Label> labels(int frame, Side side) {
        return session.snapshot().labels(frame).stream()
                .filter(label -> label.side() == side)
                .toList();
    }

    private Vec2 pixel(int frame, int camera, Keypoint keypoint) {
        return FakeScene.RIG
                .cameras()
                .get(camera)
                .project(session.snapshot().hand(frame, RIGHT).hand().keypoints()[keypoint.ordinal()]);
    }

    private Edit.Pin pin(int frame, Keypoint keypoint, Vec2 offset) {
        return new Edit.Pin(frame, 0, RIGHT, keypoint, pixel(frame, 0, keypoint).plus(offset));
    }

    @Test
    void aBoxIsLabelledAsDrawnAndReplacesTheLastOneThere() {
        add(box(5, RIGHT, 1));
        Snapshot snapshot = add(box(5, RIGHT, 2));

        assertThat(snapshot.edits().all()).containsExactly(box(5, RIGHT, 2));
        assertThat(labels(5, RIGHT))
                .extracting(Label::source)
                .containsExactly(Label.Source.DRAWN, Label.Source.TRACKED);
        assertThat(labels(5, RIGHT).getFirst().box()).isEqualTo(box(5, RIGHT, 2).box());
    }

    @Test
    void deletingABoxGivesItsFramesBackToItsNeighbour() {
        add(box(100, RIGHT, 1));
        add(box(200, RIGHT, 2));
        settled(session.remove(box(200, RIGHT, 2)));

        assertThat(stamped(RIGHT, 1)).containsExactly(ALL);
    }

    @Test
    void withoutADetectorDeletingTheOnlyBoxLeavesNoTrack() {
        settled(session.configure(NO_DETECTOR));
        add(box(100, RIGHT, 1));

        assertThat(settled(session.remove(box(100, RIGHT, 1)))
                        .trackedFrames(RIGHT)
                        .spans())
                .isEmpty();
    }

    @Test
    void nonsenseIsRefusedAndChangesNothing() {
        assertRefused(
                session.add(new Edit.DrawnBox(0, 1, LEFT, new Box(600, 0, 700, 50))),
                "outside the 640x480 image of cam1");
        assertRefused(session.add(new Edit.DrawnBox(0, 0, LEFT, new Box(50, 0, 50, Double.NaN))), "is empty");
        assertRefused(session.add(box(400, LEFT, 1)), "frames 0 to 399, not frame 400");
        assertRefused(session.add(new Edit.Hidden(LEFT, 2, SOME)), "no camera 2");
        assertRefused(session.add(new Edit.Interpolated(LEFT, 0, SOME)), "both before and after");
        assertThat(session.undoName()).isEmpty();
    }

    @Test
    void absenceRunsToTheNextBoxAndALaterBoxEndsIt() {
        add(box(300, RIGHT, 1));
        Snapshot snapshot = add(session.snapshot().edits().absentFrom(100, RIGHT));
        assertThat(snapshot.trackedFrames(RIGHT).spans()).containsExactly(new Span(0, 99), new Span(300, 399));
        assertRefused(
                session.add(new Edit.Pin(150, 0, RIGHT, Keypoint.WRIST, new Vec2(9, 9))), "no tracked right hand");

        snapshot = add(box(200, RIGHT, 2));
        assertThat(snapshot.edits().absent(RIGHT).spans()).containsExactly(new Span(100, 199));
        assertThat(snapshot.trackedFrames(RIGHT).spans()).containsExactly(new Span(0, 99), new Span(200, 399));

        snapshot = settled(session.remove(new Edit.Absent(RIGHT, ALL)));
        assertThat(snapshot.trackedFrames(RIGHT).spans()).containsExactly(ALL);
    }

    @Test
    void aHiddenViewIsNeitherUsedNorLabelled() {
        Snapshot snapshot = add(new Edit.Hidden(RIGHT, 0, SOME));

        assertThat(FrameSet.where(ALL, frame -> snapshot.hand(frame, RIGHT).views() == 0b10)
                        .spans())
                .containsExactly(SOME);
        assertThat(labels(100, RIGHT)).extracting(Label::camera).containsExactly(1);
        assertThat(labels(100, LEFT)).hasSize(2);
    }

    @Test
    void swappingExchangesTracksAndEditsAndOutlastsTrackingAgain() {
        add(box(120, RIGHT, 7));
        Snapshot snapshot = add(new Edit.Swapped(SOME));

        assertThat(snapshot.edits().all()).containsExactly(new Edit.Swapped(SOME), box(120, LEFT, 7));
        assertThat(stamped(LEFT, 7)).containsExactly(SOME);
        assertThat(stamped(RIGHT, DETECTED)).containsExactly(SOME);

        add(box(50, RIGHT, 3));
        settled(session.retrack(ALL, session.snapshot().settings()));
        assertThat(stamped(RIGHT, 3)).containsExactly(new Span(0, 99));
        assertThat(FrameSet.of(SOME).minus(FrameSet.of(stamped(LEFT, 7))).spans())
                .isEmpty();

        assertThat(add(new Edit.Swapped(SOME)).edits().all()).containsExactly(box(50, RIGHT, 3), box(120, RIGHT, 7));
    }

    @Test
    void aSwappedHandStaysWhereItWas() {
        Hand right = FakeScene.hand(0, RIGHT);
        StoredHand stored = StoredHand.of(
                new TrackedHand(right, TrackedHand.Origin.EDIT, 1, 1, 0), new StoredHand.Sizing(right.shape(), 1));
        Vec3[] left = stored.asOtherSide().unpacked(LEFT).hand().keypoints();

        for (Keypoint keypoint : List.of(Keypoint.WRIST, Keypoint.INDEX_MCP, Keypoint.RING_MCP, Keypoint.MIDDLE_PIP)) {
            assertThat(left[keypoint.ordinal()].distance(right.keypoints()[keypoint.ordinal()]))
                    .isLessThan(7);
        }
    }

    @Test
    void interpolatedBoxesMoveEvenlyAndSaySo() {
        add(box(100, RIGHT, 10), box(110, RIGHT, 30));
        add(session.snapshot().edits().interpolationAround(104, RIGHT, 0).orElseThrow());

        assertThat(labels(104, RIGHT).getFirst().box()).isEqualTo(new Box(18, 100.25, 300, 300));
        assertThat(labels(104, RIGHT))
                .extracting(Label::source)
                .containsExactly(Label.Source.INTERPOLATED, Label.Source.TRACKED);
        assertThat(labels(110, RIGHT).getFirst().source()).isEqualTo(Label.Source.DRAWN);

        add(new Edit.Approved(RIGHT, Span.of(104)));
        assertRefused(session.add(box(110, RIGHT, 40)), "approved in frame 104");
    }

    @Test
    void approvedFramesRefuseEditsUntilReopened() {
        add(new Edit.Approved(RIGHT, SOME));
        assertRefused(session.add(box(120, RIGHT, 1)), "right hand is approved in frame 120");
        assertRefused(session.add(new Edit.Swapped(new Span(140, 200))), "frames 140 to 150");
        assertRefused(session.add(new Edit.Discarded(Span.of(100))), "reopen");
        add(box(120, LEFT, 1));

        settled(session.remove(new Edit.Approved(RIGHT, new Span(110, 130))));
        assertThat(session.undoName()).contains("Reopen");
        add(box(120, RIGHT, 1));
        assertThat(stamped(RIGHT, 1)).containsExactly(new Span(110, 130));
    }

    @Test
    void aPinBringsItsKeypointUnderTheCursor() {
        for (Keypoint keypoint : Arrays.copyOf(Keypoint.values(), Keypoint.ESTIMATED)) {
            Edit.Pin pin = pin(100, keypoint, new Vec2(25, -30));
            Vec3 solved = session.snapshot().withPin(pin).keypoints()[keypoint.ordinal()];
            assertThat(FakeScene.RIG.cameras().getFirst().project(solved).distance(pin.pixel()))
                    .as(keypoint.label())
                    .isLessThan(0.2);
        }
    }

    @Test
    void aFingerBendsBeforeTheHandMoves() {
        Hand rest = session.snapshot().hand(100, RIGHT).hand();
        for (int digit = 0; digit < Skeleton.DIGITS; digit++) {
            double[] bent = rest.pose().angles().clone();
            for (int joint = 1; joint < 4; joint++) {
                bent[4 * digit + joint] += 0.6;
            }
            int tip = Keypoint.of(digit, 3);
            Vec2 pixel = FakeScene.RIG
                    .cameras()
                    .getFirst()
                    .project(rest.with(new HandPose(rest.pose().worldFromWrist(), bent))
                            .keypoints()[tip]);
            Vec3[] solved = session.snapshot()
                    .withPin(new Edit.Pin(100, 0, RIGHT, Keypoint.values()[tip], pixel))
                    .keypoints();

            assertThat(solved[tip].distance(rest.keypoints()[tip])).isGreaterThan(30);
            assertThat(solved[0].distance(rest.keypoints()[0])).isLessThan(1);
        }
    }

    @Test
    void neighbouringFramesBlendToAPinButApprovedOnesDoNot() {
        add(new Edit.Approved(RIGHT, new Span(90, 98)));
        Snapshot before = session.snapshot();
        Snapshot after = add(pin(100, Keypoint.INDEX_TIP, new Vec2(-12, -10)));
        IntFunction<Double> moved = frame -> after.hand(frame, RIGHT)
                .hand()
                .keypoints()[8]
                .distance(before.hand(frame, RIGHT).hand().keypoints()[8]);

        assertThat(IntStream.rangeClosed(100, 109).mapToObj(moved))
                .isSortedAccordingTo(Comparator.reverseOrder())
                .doesNotHaveDuplicates()
                .endsWith(0.0);
        assertThat(moved.apply(99)).isCloseTo(moved.apply(100), within(1.0));
        assertThat(moved.apply(98)).isZero();
    }

    @Test
    void aPinHoldsThroughTrackingAgainAndGoesWithoutTrace() {
        Edit.Pin pin = pin(100, Keypoint.THUMB_TIP, new Vec2(-10, 10));
        add(pin);
        add(box(50, RIGHT, 9));
        settled(session.retrack(ALL, session.snapshot().settings()));
        assertThat(FakeScene.stamp(session.snapshot().hand(120, RIGHT))).isEqualTo(9);
        assertThat(pixel(100, 0, Keypoint.THUMB_TIP).distance(pin.pixel())).isLessThan(0.2);

        scene.outOfView.put(RIGHT, FrameSet.of(Span.of(100)));
        settled(session.retrack(ALL, session.snapshot().settings()));
        assertThat(pixel(100, 0, Keypoint.THUMB_TIP).distance(pin.pixel())).isLessThan(0.2);

        assertThat(settled(session.remove(pin))
                        .state()
                        .run()
                        .right()
                        .pinned()
                        .frames()
                        .spans())
                .isEmpty();
    }
}

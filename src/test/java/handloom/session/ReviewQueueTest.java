package handloom.session;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.tracking.TrackedHand;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewQueueTest {
    @Test
    void ranksEachKindOfFaultAndForgetsWhatIsDealtWith(@TempDir Path folder) {
        FakeScene scene = new FakeScene() {
            @Override
            protected TrackedHand result(int frame, Hand hand, TrackedHand.Origin origin, int views) {
                Rigid jump = new Rigid(Rotation.IDENTITY, new Vec3(frame == 200 ? 40 : 0, 0, 0));
                Hand moved =
                        hand.with(Skeleton.relaxedPose(jump.times(hand.pose().worldFromWrist())));
                return new TrackedHand(
                        moved, origin, views, frame == 150 ? 0.4 : 0.95, frame == 100 || frame == 102 ? 30 : 2);
            }
        };
        scene.outOfView.put(Side.LEFT, FrameSet.of(new Span(0, 399)));
        scene.outOfView.put(Side.RIGHT, FrameSet.of(new Span(50, 54)));
        try (Session session = scene.tracked(folder)) {
            assertThat(ReviewQueue.of(session.snapshot()).spans())
                    .extracting(doubt -> doubt.reason() + " in " + doubt.span().description())
                    .containsExactly(
                            "VIEWS_DISAGREE in frames 100 to 102",
                            "JUMP in frames 199 to 201",
                            "LOST in frames 50 to 54",
                            "LOW_CONFIDENCE in frame 150");

            List<Edit> verdicts = List.of(
                    new Edit.Absent(Side.RIGHT, new Span(50, 54)),
                    new Edit.Approved(Side.RIGHT, new Span(90, 110)),
                    new Edit.Discarded(Span.of(150)));
            Session.await(session.apply("Review", verdicts, List.of()));
            assertThat(ReviewQueue.of(session.snapshot()).spans())
                    .filteredOn(doubt -> doubt.side() == Side.RIGHT)
                    .extracting(Doubt::span)
                    .containsExactly(new Span(199, 201));
        }
    }
}

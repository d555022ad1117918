package handloom.session;

import static org.assertj.core.api.Assertions.assertThat;

import handloom.RealData;
import handloom.formats.Keypoints3d;
import handloom.formats.Recordings;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.recording.RecordingSource;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The review queue and the edits, with the real tracker on real pixels that have faults put in. */
class RealReviewTest {
    private static final Side RIGHT = Side.RIGHT;
    private static final double WRONG_MM = 25;
    private static final Box FIRST_BOX = new Box(414, 295, 516, 383);

    private FaultyRecording recording;
    private Session session;
    private final List<String> edits = new ArrayList<>();
    private final PackTrackers trackers = new PackTrackers();

    @BeforeEach
    void open(@TempDir Path folder) {
        RecordingSource source = RecordingSource.of(RealData.resolve("recordings/mhp-fisheye"));
        recording = new FaultyRecording(
                Recordings.open(source), Keypoints3d.read(source.path().resolve("truth.csv")));
        session = Session.create(
                folder.resolve("faults.handloom"),
                source,
                TrackerSettings.DEFAULT,
                new Session.Services(_ -> recording, trackers));
    }

    @AfterEach
    void close() {
        if (session != null) {
            session.close();
        }
        trackers.close();
    }

    @Test
    void aBoxGivenToTheWrongHandIsPutRightByASwapAndAPinHolds() {
        Span start = new Span(0, 14);
        Span rest = new Span(15, recording.frameCount() - 1);
        Session.await(session.configure(TrackerSettings.DEFAULT.with(TrackerSettings.DetectorPolicy.OFF)));
        edit(
                new Edit.DrawnBox(0, 0, Side.LEFT, FIRST_BOX),
                new Edit.Absent(Side.LEFT, rest),
                new Edit.Absent(RIGHT, rest));
        edit(new Edit.Swapped(start));

        assertThat(wrong().spans()).containsExactly(rest);
        assertThat(session.snapshot().trackedFrames(Side.LEFT).spans()).isEmpty();

        // A box on a hand that is tracked as the other one takes it over, too.
        Session.await(session.undo());
        edit(new Edit.DrawnBox(7, 0, RIGHT, drawnBox(7)));
        assertThat(wrong().spans()).containsExactly(Span.of(0), rest);
        assertThat(session.snapshot().trackedFrames(Side.LEFT).spans()).containsExactly(Span.of(0));

        Camera camera = recording.rig().cameras().get(1);
        Vec2 pixel = camera.project(recording.truth(7).get(Keypoint.RING_TIP)).plus(new Vec2(6, 6));
        edit(new Edit.Pin(7, 1, RIGHT, Keypoint.RING_TIP, pixel));
        edit(new Edit.Hidden(RIGHT, 3, start));
        assertThat(camera.project(session.snapshot().hand(7, RIGHT).hand().keypoints()[Keypoint.RING_TIP.ordinal()])
                        .distance(pixel))
                .isLessThan(0.2);
    }

    @Test
    void theQueueLeadsToTheWrongFramesAndAFewEditsCleanThem() {
        edit(
                new Edit.Absent(Side.LEFT, new Span(0, recording.frameCount() - 1)),
                new Edit.DrawnBox(0, 0, RIGHT, FIRST_BOX));
        edits.clear();

        ReviewQueue queue = ReviewQueue.of(session.snapshot());
        FrameSet top = FrameSet.of(queue.spans().stream()
                .flatMap(doubt -> FrameSet.of(doubt.span()).frames().boxed())
                .limit(recording.frameCount() / 10)
                .map(Span::of)
                .toList());
        FrameSet wrong = wrong();
        System.out.println("Wrong or lost: " + wrong + "; in the queue's top tenth: "
                + wrong.intersection(top).size() + " of " + wrong.size());

        assertThat(wrong.size()).isGreaterThanOrEqualTo(FaultyRecording.BLACK.size());
        assertThat(wrong.intersection(top).size()).isGreaterThanOrEqualTo((int) Math.ceil(0.8 * wrong.size()));

        while (!wrong().isEmpty() && edits.size() < 30) {
            correct(wrong().spans().get(0));
        }
        System.out.println(edits.size() + " edits: " + edits);
        assertThat(wrong().spans()).isEmpty();
    }

    /** Acts as a person would, with the truth for eyes: first a box, then pins on the worst keypoint in two views. */
    private void correct(Span span) {
        for (Span fault : List.of(FaultyRecording.BLACK, FaultyRecording.COVERED)) {
            if (FrameSet.of(fault).overlaps(span)) {
                edit(new Edit.Discarded(fault));
                return;
            }
        }
        int frame = (span.first() + span.last()) / 2;
        if (!session.snapshot().tracked(frame, RIGHT)
                || (errorMm(frame) > 2 * WRONG_MM && !session.snapshot().edits().hasBox(frame, RIGHT))) {
            edit(new Edit.DrawnBox(frame, 0, RIGHT, drawnBox(frame)));
            return;
        }
        Vec3[] tracked = session.snapshot().hand(frame, RIGHT).hand().keypoints();
        Map.Entry<Keypoint, Vec3> worst = Collections.max(
                recording.truth(frame).entrySet(),
                Comparator.comparingDouble(point ->
                        point.getValue().distance(tracked[point.getKey().ordinal()])));
        for (int camera : new int[] {0, 2}) {
            edit(new Edit.Pin(
                    frame,
                    camera,
                    RIGHT,
                    worst.getKey(),
                    recording.rig().cameras().get(camera).project(worst.getValue())));
        }
    }

    private Box drawnBox(int frame) {
        Box box = recording.trueBox(frame, 0);
        return new Box(box.x0() - 8, box.y0() - 8, box.x1() + 8, box.y1() + 8);
    }

    private void edit(Edit... made) {
        Session.await(session.apply("Edit", List.of(made), List.of()));
        session.awaitIdle();
        edits.add(made[0].description() + " in " + made[0].span().description());
    }

    private FrameSet wrong() {
        return FrameSet.where(new Span(0, recording.frameCount() - 1), frame -> errorMm(frame) > WRONG_MM)
                .minus(session.snapshot().edits().discarded());
    }

    private double errorMm(int frame) {
        TrackedHand hand = session.snapshot().hand(frame, RIGHT);
        if (hand == null) {
            return Double.POSITIVE_INFINITY;
        }
        Vec3[] tracked = hand.hand().keypoints();
        return recording.truth(frame).entrySet().stream()
                .mapToDouble(point ->
                        point.getValue().distance(tracked[point.getKey().ordinal()]))
                .average()
                .orElseThrow();
    }
}

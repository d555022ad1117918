package handloom.evaluation;

import handloom.formats.Keypoints3d;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Circle;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Label;
import handloom.session.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hand detection in one camera, by the rule of MEgATrack's section 5.4. As there, a box is the square round the
 * smallest circle that holds the keypoints.
 *
 * @param predicted every labelled hand, even one too far out of the image to count as correct
 * @param actual the true hands that show well enough to count
 */
public record BoxScores(String camera, int predicted, int actual, int correct) {
    private static final double WIDTH_TOLERANCE = 0.2;
    private static final double CROP_FACTOR = 1.2;

    public double precision() {
        return (double) correct / predicted;
    }

    public double recall() {
        return (double) correct / actual;
    }

    /** Over the frames that the truth has. */
    static List<BoxScores> of(Snapshot snapshot, Keypoints3d truth) {
        List<BoxScores> none = snapshot.rig().cameras().stream()
                .map(camera -> new BoxScores(camera.name(), 0, 0, 0))
                .toList();
        return List.copyOf(truth.frames().headSet(snapshot.frameCount())).parallelStream()
                .filter(frame -> !snapshot.rig().at(frame).isEmpty())
                .map(frame -> inFrame(snapshot, truth, frame))
                .reduce(
                        none,
                        (some, more) -> IntStream.range(0, some.size())
                                .mapToObj(i -> some.get(i).plus(more.get(i)))
                                .toList());
    }

    private BoxScores plus(BoxScores other) {
        return new BoxScores(camera, predicted + other.predicted, actual + other.actual, correct + other.correct);
    }

    private static List<BoxScores> inFrame(Snapshot snapshot, Keypoints3d truth, int frame) {
        List<Camera> cameras = snapshot.rig().at(frame);
        List<Label> labels = snapshot.labels(frame);
        List<Map<Keypoint, Vec3>> hands =
                Stream.of(Side.values()).map(side -> truth.at(frame, side)).toList();
        List<BoxScores> scores = new ArrayList<>();
        for (Camera camera : cameras) {
            int predicted = 0;
            int actual = 0;
            int correct = 0;
            for (Side side : Side.values()) {
                Map<Keypoint, Vec3> hand = hands.get(side.ordinal());
                boolean shows = Comparison.shows(camera, hand.values());
                actual += shows ? 1 : 0;
                for (Label label : labels) {
                    if (label.camera() == scores.size() && label.side() == side) {
                        predicted++;
                        correct += shows && isCorrect(label, camera, hand) ? 1 : 0;
                    }
                }
            }
            scores.add(new BoxScores(camera.name(), predicted, actual, correct));
        }
        return scores;
    }

    private static boolean isCorrect(Label label, Camera camera, Map<Keypoint, Vec3> truth) {
        Hand hand = label.hand();
        List<Vec2> pixels = List.of();
        if (hand != null) {
            Vec3[] keypoints = hand.keypoints();
            pixels = Comparison.project(
                    camera,
                    truth.keySet().stream()
                            .map(keypoint -> keypoints[keypoint.ordinal()])
                            .toList());
        }
        Box box = label.box();
        return holds(
                pixels.isEmpty()
                        ? new Circle(box.centre(), Math.max(box.width(), box.height()) / 2)
                        : Circle.around(pixels),
                Comparison.project(camera, truth.values()));
    }

    /** Whether a box is about as wide as the true one, and its crop holds every true keypoint. */
    static boolean holds(Circle predicted, List<Vec2> truth) {
        double radius = Circle.around(truth).radius();
        double reach = CROP_FACTOR * predicted.radius();
        return Math.abs(predicted.radius() - radius) <= WIDTH_TOLERANCE * radius
                && truth.stream()
                        .map(pixel -> pixel.minus(predicted.centre()))
                        .allMatch(offset -> Math.abs(offset.x()) <= reach && Math.abs(offset.y()) <= reach);
    }
}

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
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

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
        List<Camera> named = snapshot.rig().cameras();
        int[] predicted = new int[named.size()];
        int[] actual = new int[named.size()];
        int[] correct = new int[named.size()];
        for (int frame : truth.frames().headSet(snapshot.frameCount())) {
            List<Camera> cameras = snapshot.rig().at(frame);
            for (int camera = 0; camera < cameras.size(); camera++) {
                for (Side side : Side.values()) {
                    actual[camera] += Comparison.shows(
                                    cameras.get(camera), truth.at(frame, side).values())
                            ? 1
                            : 0;
                }
            }
            for (Label label : cameras.isEmpty() ? List.<Label>of() : snapshot.labels(frame)) {
                predicted[label.camera()]++;
                correct[label.camera()] +=
                        isCorrect(label, cameras.get(label.camera()), truth.at(frame, label.side())) ? 1 : 0;
            }
        }
        return IntStream.range(0, named.size())
                .mapToObj(i -> new BoxScores(named.get(i).name(), predicted[i], actual[i], correct[i]))
                .toList();
    }

    private static boolean isCorrect(Label label, Camera camera, Map<Keypoint, Vec3> truth) {
        if (!Comparison.shows(camera, truth.values())) {
            return false;
        }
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

package handloom.evaluation;

import handloom.formats.Keypoints3d;
import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Snapshot;
import handloom.tracking.TrackedHand;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A true hand beside what was tracked in its frame.
 *
 * @param truth the keypoints that the truth has; at least one
 * @param tracked all keypoints by ordinal, or null where the hand was missed
 * @param stereo whether two views or more were used or, for a missed hand, could have been
 */
record Comparison(int frame, Side side, Map<Keypoint, Vec3> truth, Vec3 @Nullable [] tracked, boolean stereo) {
    /** Each true hand of one side, in the order of the frames. */
    static Stream<Comparison> all(Snapshot snapshot, Keypoints3d truth, Side side) {
        return truth.frames().headSet(snapshot.frameCount()).stream()
                .filter(frame -> !truth.at(frame, side).isEmpty())
                .map(frame -> of(snapshot, frame, side, truth.at(frame, side)));
    }

    static Comparison of(Snapshot snapshot, int frame, Side side, Map<Keypoint, Vec3> truth) {
        TrackedHand hand = snapshot.hand(frame, side);
        List<Camera> cameras = snapshot.rig().at(frame);
        long views = hand != null && hand.views() != 0
                ? Integer.bitCount(hand.views())
                : IntStream.range(0, cameras.size())
                        .filter(i -> !snapshot.settings().ignoredCameras().contains(i)
                                && shows(cameras.get(i), truth.values()))
                        .count();
        return new Comparison(
                frame, side, truth, hand == null ? null : hand.hand().keypoints(), views > 1);
    }

    /** MEgATrack's "more than 16" of 21 keypoints in the image, as a share of however many the truth has. */
    static boolean shows(Camera camera, Collection<Vec3> points) {
        return 21 * points.stream().filter(camera::sees).count() > 16L * points.size();
    }

    /** Leaves out the points that the lens cannot see. */
    static List<Vec2> project(Camera camera, Collection<Vec3> points) {
        List<Vec2> pixels = new ArrayList<>(points.size());
        for (Vec3 point : points) {
            Vec2 pixel = camera.project(point);
            if (pixel != null) {
                pixels.add(pixel);
            }
        }
        return pixels;
    }

    /** Of a tracked hand. */
    Vec3 trackedPoint(Keypoint keypoint) {
        return Objects.requireNonNull(tracked)[keypoint.ordinal()];
    }

    /** Of a tracked hand, over the truth's keypoints. */
    double meanErrorMm() {
        return truth.entrySet().stream()
                .mapToDouble(point -> point.getValue().distance(trackedPoint(point.getKey())))
                .average()
                .orElseThrow();
    }
}

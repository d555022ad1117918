package handloom.evaluation;

import handloom.formats.Keypoints3d;
import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandDetector;
import handloom.inference.HandDetector.Detection;
import handloom.inference.KeypointEstimator;
import handloom.recording.Recording;
import handloom.session.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The measure of Gomez-Donoso, Orts-Escolano and Cazorla: detect the hand in one image and regress its joints, with no
 * history, other view or skeleton. Pixels are those of the true box, with their margin, resized to 224×224.
 *
 * @param hands the true hands that showed in the images tried
 * @param found the share of those on which a detection landed
 * @param errorPx the mean distance of the found hands' keypoints
 * @param absoluteErrorPx the mean absolute error of their x and y, which is what that paper reports
 * @param imagesPerSecond one image at a time, without decoding
 */
public record SingleImageScores(
        int hands, double found, double errorPx, double absoluteErrorPx, double imagesPerSecond) {
    private static final int CROP_PX = 224;
    private static final int MARGIN_PX = 30;
    private static final int MOST_IMAGES = 400;

    /** Runs the networks on evenly spaced frames. */
    public static SingleImageScores of(
            Recording recording,
            Snapshot snapshot,
            Keypoints3d truth,
            HandDetector detector,
            KeypointEstimator estimator) {
        List<Integer> frames = List.copyOf(truth.frames().headSet(snapshot.frameCount()));
        List<Vec2> misses = new ArrayList<>();
        int hands = 0;
        int found = 0;
        int images = 0;
        long nanos = 0;
        for (int i = 0;
                i < frames.size();
                i += 1 + frames.size() * snapshot.rig().size() / MOST_IMAGES) {
            int frame = frames.get(i);
            for (View unscaled : recording.views(frame)) {
                View view =
                        new View(unscaled.index(), snapshot.rig().at(frame).get(unscaled.index()), unscaled.raster());
                long started = System.nanoTime();
                List<Detection> finds = IntStream.range(
                                0, detector.regions(view.camera().intrinsics()))
                        .mapToObj(region -> detector.detect(view, region))
                        .flatMap(List::stream)
                        .toList();
                for (Side side : Side.values()) {
                    Map<Keypoint, Vec3> points = truth.at(frame, side);
                    if (Comparison.shows(view.camera(), points.values())) {
                        hands++;
                        found += regress(view, side, points, finds, estimator, misses) ? 1 : 0;
                    }
                }
                nanos += System.nanoTime() - started;
                images++;
            }
        }
        return new SingleImageScores(
                hands,
                (double) found / hands,
                misses.stream().mapToDouble(Vec2::norm).average().orElse(Double.NaN),
                misses.stream()
                        .mapToDouble(miss -> (Math.abs(miss.x()) + Math.abs(miss.y())) / 2)
                        .average()
                        .orElse(Double.NaN),
                images / (nanos / 1e9));
    }

    /** The truth only says which detection is this hand's; the networks never see it. */
    private static boolean regress(
            View view,
            Side side,
            Map<Keypoint, Vec3> truth,
            List<Detection> finds,
            KeypointEstimator estimator,
            List<Vec2> misses) {
        Camera camera = view.camera();
        Box tight = Box.around(Comparison.project(camera, truth.values()));
        Box box =
                new Box(tight.x0() - MARGIN_PX, tight.y0() - MARGIN_PX, tight.x1() + MARGIN_PX, tight.y1() + MARGIN_PX);
        Optional<CropCamera> crop = finds.stream()
                .filter(find -> {
                    Vec2 centre = camera.project(
                            find.crop().position().plus(find.crop().forward()));
                    return centre != null && box.contains(centre);
                })
                .max(Comparator.comparingDouble(Detection::score))
                .map(Detection::crop);
        if (crop.isEmpty()) {
            return false;
        }
        Vec2[] positions = estimator
                .estimate(new KeypointEstimator.Request(view, crop.get(), side, null))
                .positions();
        truth.forEach((keypoint, point) -> {
            Vec2 actual = camera.project(point);
            Vec2 seen = keypoint == Keypoint.PALM
                    ? null
                    : camera.project(
                            crop.get().ray(positions[keypoint.ordinal()]).at(1));
            if (actual != null && seen != null) {
                Vec2 miss = seen.minus(actual);
                misses.add(new Vec2(miss.x() / box.width(), miss.y() / box.height()).times(CROP_PX));
            }
        });
        return true;
    }
}

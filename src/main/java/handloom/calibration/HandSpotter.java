package handloom.calibration;

import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.image.View;
import handloom.inference.ModelPack;
import handloom.tracking.FrameTracker;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackerSettings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tracks hands in each camera alone. A sighting's points are in that camera's frame, at the distance of an average hand.
 */
public final class HandSpotter implements Spotter {
    // Two seconds or so: long enough to find the hand and follow it.
    private static final int BURST = 60;
    private static final int FRAMES = 1200;

    private final List<Camera> cameras;
    private final List<FrameTracker> trackers;

    /** The cameras' poses are not used. The pack stays the caller's to close. */
    public HandSpotter(List<Camera> cameras, ModelPack pack, double framesPerSecond) {
        this.cameras = cameras.stream().map(camera -> camera.at(Rigid.IDENTITY)).toList();

        this.trackers = cameras.stream()
                .map(_ -> new FrameTracker(
                        pack.detector(),
                        pack.estimator(),
                        TrackerSettings.DEFAULT,
                        framesPerSecond,
                        HandCalibration.NONE))
                .toList();
    }

    /** The number of a hand's keypoint in a sighting. */
    public static int id(Side side, int keypoint) {
        return side.ordinal() * Keypoint.COUNT + keypoint;
    }

    @Override
    public Sighting spot(int camera, Image image) {
        View view = new View(0, cameras.get(camera), image);
        Map<Integer, Match> points = new TreeMap<>();
        trackers.get(camera).track(List.of(view), Map.of()).forEach((side, tracked) -> {
            Vec3[] keypoints = tracked.hand().keypoints();
            for (int k = 0; k < Keypoint.ESTIMATED; k++) {
                Vec2 pixel = view.camera().project(keypoints[k]);
                if (pixel != null && view.camera().intrinsics().bounds().contains(pixel)) {
                    points.put(id(side, k), new Match(keypoints[k], pixel));
                }
            }
        });
        return new Sighting(points);
    }

    @Override
    public int burst() {
        return BURST;
    }

    @Override
    public int frameBudget(int cameraCount) {
        return FRAMES;
    }
}

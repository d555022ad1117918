package handloom.session;

import handloom.geometry.Camera;
import handloom.geometry.Ray;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves a hand as little as it takes to bring its pinned keypoints under their pixels. */
final class PinSolver {
    private PinSolver() {}

    /** Null where a pin lies outside what its lens can see. */
    static @Nullable Hand solve(Hand start, List<Edit.Pin> pins, List<Camera> cameras) {
        Vec3[] keypoints = start.keypoints();
        Vec3 shift = Vec3.ZERO;
        for (Edit.Pin pin : pins) {
            Ray ray = cameras.get(pin.camera()).ray(pin.pixel());
            if (ray == null) {
                return null;
            }
            Vec3 point = keypoints[pin.keypoint().ordinal()];
            shift = shift.plus(ray.at(point.distance(ray.origin())).minus(point).times(1.0 / pins.size()));
        }
        HandPose pose = start.pose();
        return start.with(
                new HandPose(new Rigid(Rotation.IDENTITY, shift).times(pose.worldFromWrist()), pose.angles()));
    }
}

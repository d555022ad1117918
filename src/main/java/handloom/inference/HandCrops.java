package handloom.inference;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Ray;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Frames a hand for the keypoint networks: upright, in a square twice the extent of its palm and first finger joints. */
public final class HandCrops {
    private static final int[] PALM_AND_FIRST_JOINTS = {0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18};
    private static final double MARGIN = 2;
    private static final double SHIFT_TO_FINGERS = 0.1;
    private static final double WIDEST = 1.5;

    // A crop's width over the longer side of the box round the same hand, for a typical pose.
    private static final double WIDTH_PER_BOX = 1.45;

    private HandCrops() {}

    /** The crop from a camera centre round 21 or 22 keypoints. Only their directions from that centre matter. */
    public static CropCamera around(Vec3 cameraPosition, Vec3[] keypoints) {
        Vec3[] directions = Arrays.stream(keypoints)
                .map(point -> point.minus(cameraPosition).unit())
                .toArray(Vec3[]::new);
        Vec3 knuckles = Vec3.mean(directions[5], directions[9], directions[9], directions[13]);
        CropCamera rough = CropCamera.aimed(
                cameraPosition, knuckles.lerp(directions[0], 0.25), knuckles.minus(directions[0]), 0.5);
        Box palm = Box.around(Arrays.stream(PALM_AND_FIRST_JOINTS)
                .mapToObj(k -> rough.project(keypoints[k]))
                .toList());
        Vec2 centre = palm.centre().minus(new Vec2(0, SHIFT_TO_FINGERS * palm.height()));
        double halfWidth =
                Math.max(MARGIN * Math.max(palm.width(), palm.height()) / 2, 1.1 * reach(rough, centre, keypoints));
        return CropCamera.aimed(cameraPosition, rough.ray(centre).direction(), rough.up(), Math.min(WIDEST, halfWidth));
    }

    /** Half the side of the least square round a place in a crop that holds all the keypoints. */
    private static double reach(CropCamera crop, Vec2 centre, Vec3[] keypoints) {
        double reach = 0;
        for (Vec3 keypoint : keypoints) {
            Vec2 offset = crop.project(keypoint).minus(centre);
            reach = Math.max(reach, Math.max(Math.abs(offset.x()), Math.abs(offset.y())));
        }
        return reach;
    }

    /** The crop round a drawn box, turned as the image is; null where the lens sees nothing there. */
    public static @Nullable CropCamera around(Camera camera, Box box) {
        Vec2 centre = box.centre();
        Ray middle = camera.ray(centre);
        Ray above = camera.ray(centre.minus(new Vec2(0, 1)));
        Ray beside = camera.ray(centre.plus(new Vec2(1, 0)));
        if (middle == null || above == null || beside == null) {
            return null;
        }
        double angle = Math.max(
                box.height() * middle.direction().angle(above.direction()),
                box.width() * middle.direction().angle(beside.direction()));
        double halfWidth = WIDTH_PER_BOX * Math.tan(Math.min(angle, 2) / 2);
        return CropCamera.aimed(
                middle.origin(),
                middle.direction(),
                above.direction().minus(middle.direction()),
                Math.min(WIDEST, halfWidth));
    }

    /** The crop round what a network saw in an earlier crop. */
    public static CropCamera around(CropCamera earlier, KeypointEstimate estimate) {
        return around(
                earlier.position(),
                Arrays.stream(estimate.positions())
                        .map(point -> earlier.ray(point).at(1000))
                        .toArray(Vec3[]::new));
    }
}

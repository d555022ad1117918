package handloom.inference;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Ray;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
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
        IntFunction<Vec3> direction = k -> keypoints[k].minus(cameraPosition).unit();
        Vec3 wrist = direction.apply(0);
        Vec3 middle = direction.apply(9);
        Vec3 knuckles = Vec3.mean(direction.apply(5), middle, middle, direction.apply(13));
        CropCamera rough = CropCamera.aimed(cameraPosition, knuckles.lerp(wrist, 0.25), knuckles.minus(wrist), 0.5);
        double[] places = rough.project(keypoints);
        List<Vec2> onPalm = new ArrayList<>(PALM_AND_FIRST_JOINTS.length);
        for (int k : PALM_AND_FIRST_JOINTS) {
            onPalm.add(new Vec2(places[2 * k], places[2 * k + 1]));
        }
        Box palm = Box.around(onPalm);
        Vec2 centre = palm.centre().minus(new Vec2(0, SHIFT_TO_FINGERS * palm.height()));
        double halfWidth = Math.max(MARGIN * Math.max(palm.width(), palm.height()) / 2, 1.1 * reach(centre, places));
        return CropCamera.aimed(cameraPosition, rough.direction(centre), rough.up(), Math.min(WIDEST, halfWidth));
    }

    /** Half the side of the least square round a centre that holds all the places. */
    private static double reach(Vec2 centre, double[] places) {
        double reach = 0;
        for (int i = 0; i < places.length; i++) {
            reach = Math.max(reach, Math.abs(places[i] - (i % 2 == 0 ? centre.x() : centre.y())));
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

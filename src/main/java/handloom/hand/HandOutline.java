package handloom.hand;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a camera sees of a hand, from balls that fill the mesh at its joints: far cheaper than drawing it. */
public final class HandOutline {
    /** A hand has a box where at least this many of its 21 keypoints land in the image. */
    private static final int FEWEST_IN_IMAGE = 11;

    private static final HandFlesh FLESH = HandFlesh.GENERIC;

    // The heel of the hand on either side of the wrist, for a generic right hand.
    private static final Vec3[] HEEL = {new Vec3(-12, 8, -2), new Vec3(14, 8, -2), new Vec3(25, 35, -8)};
    private static final double HEEL_RADIUS = 16;

    private final Vec3[] keypoints;
    private final Vec3[] centres = new Vec3[Keypoint.ESTIMATED - 1 + HEEL.length];
    private final double[] radii = new double[centres.length];
    private final double scale;

    /** Keep one to ask about several cameras. */
    public HandOutline(Hand hand) {
        keypoints = hand.keypoints();
        scale = hand.shape().scale();
        for (int k = 1; k < Keypoint.ESTIMATED; k++) {
            centres[k - 1] = FLESH.centre(keypoints, k, scale);
            radii[k - 1] = FLESH.radius(k) * scale;
        }
        for (int i = 0; i < HEEL.length; i++) {
            Vec3 inWrist = new Vec3(HEEL[i].x() * hand.side().mirror(), HEEL[i].y(), HEEL[i].z());
            centres[Keypoint.ESTIMATED - 1 + i] = hand.pose().worldFromWrist().apply(inWrist.times(scale));
            radii[Keypoint.ESTIMATED - 1 + i] = HEEL_RADIUS * scale;
        }
    }

    /** As {@link #box(Camera)}, for one camera. */
    public static @Nullable Box box(Hand hand, Camera camera) {
        return new HandOutline(hand).box(camera);
    }

    /** The tight rectangle round the hand without its forearm, clipped to the image; null unless half of it shows. */
    public @Nullable Box box(Camera camera) {
        int inImage = 0;
        for (int k = 0; k < Keypoint.ESTIMATED && inImage < FEWEST_IN_IMAGE; k++) {
            inImage += camera.sees(keypoints[k]) ? 1 : 0;
        }
        if (inImage < FEWEST_IN_IMAGE) {
            return null;
        }
        List<Vec2> corners = new ArrayList<>(2 * centres.length);
        for (int i = 0; i < centres.length; i++) {
            addCorners(camera.intrinsics(), camera.cameraFromWorld().apply(centres[i]), radii[i], corners);
        }
        Box box = Box.around(corners).intersection(camera.intrinsics().bounds());
        return box.area() > 0 ? box : null;
    }

    /** A small ball projects to an ellipse, which two radii at right angles to the line of sight span. */
    private static void addCorners(Intrinsics intrinsics, Vec3 centre, double radius, List<Vec2> corners) {
        Vec2 pixel = intrinsics.project(centre);
        if (pixel == null) {
            return;
        }
        Vec3 across = centre.perpendicular().times(radius);
        Vec2 first = intrinsics.project(centre.plus(across));
        Vec2 second = intrinsics.project(centre.plus(centre.unit().cross(across)));
        Vec2 a = first == null ? new Vec2(0, 0) : first.minus(pixel);
        Vec2 b = second == null ? new Vec2(0, 0) : second.minus(pixel);
        Vec2 reach = new Vec2(new Vec2(a.x(), b.x()).norm(), new Vec2(a.y(), b.y()).norm());
        corners.add(pixel.minus(reach));
        corners.add(pixel.plus(reach));
    }

    /** Whether another part of this hand hides the skin over a keypoint from an eye at that place. */
    public boolean hidden(int keypoint, Vec3 eye) {
        Vec3 point = keypoints[keypoint];
        Vec3 towardsEye = eye.minus(point).unit();
        // The keypoint's own flesh, and that which joins it, does not count.
        double own = 1.8 * scale * FLESH.radius(keypoint < Keypoint.ESTIMATED ? keypoint : 0);
        for (int k = 1; k < Keypoint.ESTIMATED; k++) {
            int parent = Keypoint.parent(k);
            Vec3 start = centres[k - 1].minus(point);
            Vec3 bone = keypoints[parent].minus(centres[k - 1]);
            if (start.dot(towardsEye) + Math.max(0, bone.dot(towardsEye)) <= own) {
                continue;
            }
            double taper = FLESH.radius(parent) * scale - radii[k - 1];
            for (double share = 0; share < 1; share += 0.25) {
                Vec3 offset = start.plus(bone, share);
                double nearer = offset.dot(towardsEye);
                double radius = radii[k - 1] + share * taper;
                if (nearer > own && offset.dot(offset) - nearer * nearer < radius * radius) {
                    return true;
                }
            }
        }
        return false;
    }
}

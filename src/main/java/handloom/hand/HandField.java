package handloom.hand;

import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.List;

/** The signed distance from the skin of a right hand at scale 1 whose wrist is the origin: limbs, melted together. */
final class HandField {
    private final List<Limb> plate = new ArrayList<>();
    private final List<Limb> pads = new ArrayList<>();
    private final List<Limb> webs = new ArrayList<>();
    private final List<Limb> knuckles = new ArrayList<>();
    private final List<Limb> arm = new ArrayList<>();
    private final List<List<Limb>> digits = new ArrayList<>();
    private final PosedSkeleton skeleton;
    private final Vec3[] points;
    private final HandFlesh flesh;
    private final double armLength;

    HandField(PosedSkeleton skeleton, HandFlesh flesh, double armLength) {
        this.skeleton = skeleton;
        this.points = skeleton.keypoints();
        this.flesh = flesh;
        this.armLength = armLength;
        for (int digit = 0; digit < Skeleton.DIGITS; digit++) {
            digits.add(phalanges(digit));
        }
        addPalm();
        addThumbBase();
        double wrist = flesh.wrist();
        Vec3 narrowest = new Vec3(1, -12, -2);
        arm.add(new Limb(new Vec3(1, 6, -2), narrowest, 28.5 * wrist, 27.5 * wrist, Vec3.Z, 0.66));
        arm.add(new Limb(narrowest, new Vec3(0, -190, -4), 26 * wrist, 41 * wrist, Vec3.Z, 0.72));
        arm.add(Limb.round(new Vec3(0, -50, -2), new Vec3(0, -400, -4), 18 * wrist, 52 * wrist));
    }

    /** A point given in the frame of a digit's bone: a share of the way along it, and lifted towards the nail. */
    private Vec3 on(int digit, int link, double share, double lift) {
        int start = Keypoint.of(digit, link);
        return points[start]
                .lerp(points[start + 1], share)
                .plus(nail(digit, link).times(lift));
    }

    private Vec3 nail(int digit, int link) {
        return skeleton.worldFromBone(digit, link).rotation().apply(Vec3.Z);
    }

    private List<Limb> phalanges(int digit) {
        List<Limb> limbs = new ArrayList<>();
        for (int link = digit == 0 ? 1 : 0; link < 3; link++) {
            int start = Keypoint.of(digit, link);
            double from = flesh.radius(start) * (link == 0 ? 0.9 : 0.96);
            double to = flesh.radius(start + 1) * 0.96;
            Vec3 end = flesh.centre(points, start + 1, 1);
            limbs.add(new Limb(points[start], end, from, to, nail(digit, link), link == 2 ? 0.84 : 0.94));
            // The pulp under each bone, and the joint that stands out above it.
            double pulp = 0.4 * (from + to);
            limbs.add(Limb.round(
                    on(digit, link, 0.42, -0.24 * pulp), on(digit, link, 0.66, -0.24 * pulp), pulp, 0.93 * pulp));
            if (link > 0) {
                Vec3 joint = on(digit, link, 0, 0.1 * from);
                double radius = from * (0.8 + 0.08 * flesh.knuckles());
                limbs.add(Limb.round(joint, joint, radius, radius));
            }
        }
        return limbs;
    }

    private void addPalm() {
        double palm = flesh.palm();
        for (int digit = 1; digit < Skeleton.DIGITS; digit++) {
            Vec3 head = points[Keypoint.of(digit, 0)];
            double radius = flesh.radius(Keypoint.of(digit, 0));
            Vec3 base = new Vec3(0.5 * head.x() - 1, 18, 1 + 0.3 * head.z());
            plate.add(Limb.round(base, head.plus(new Vec3(0, -3, -2)), 12.5 * palm, 0.8 * radius * palm));
            Vec3 top = head.plus(new Vec3(0, -1, 0.3 * radius + 1.5 * (flesh.knuckles() - 1)));
            knuckles.add(Limb.round(base.lerp(top, 0.6), top, 0.4 * radius, 0.66 * radius * palm));
            webs.add(Limb.round(head.plus(new Vec3(0, -6, -7)), on(digit, 0, 0.25, -3), 7 * palm, 0.68 * radius));
            if (digit > 1) {
                double reach = 0.33 * flesh.webbing();
                webs.add(Limb.round(on(digit - 1, 0, reach, -4.5), on(digit, 0, reach, -4.5), 4.5, 4.5));
            }
        }
        // The cushion that runs across the palm under the knuckles.
        for (int digit = 2; digit < Skeleton.DIGITS; digit++) {
            Vec3 below = new Vec3(0, -2, -7 * palm);
            plate.add(Limb.round(
                    points[Keypoint.of(digit - 1, 0)].plus(below),
                    points[Keypoint.of(digit, 0)].plus(below),
                    7.5,
                    7.5));
        }
        Vec3 pinky = points[Keypoint.PINKY_MCP.ordinal()];
        double bulk = flesh.pads();
        pads.add(Limb.round(
                new Vec3(0.5 * pinky.x(), 21, -11),
                new Vec3(0.9 * pinky.x(), 0.7 * pinky.y(), -10),
                13 * bulk,
                10 * bulk));
    }

    private void addThumbBase() {
        double bulk = flesh.pads();
        Vec3 index = points[Keypoint.INDEX_MCP.ordinal()];
        Vec3 joint = points[Keypoint.THUMB_MCP.ordinal()];
        pads.add(Limb.round(on(0, 0, -0.1, -3), joint, 12.5, 0.9 * flesh.radius(Keypoint.THUMB_MCP.ordinal())));
        pads.add(Limb.round(new Vec3(-10, 22, -12), on(0, 0, 0.55, -8), 12.5 * bulk, 12.5 * bulk));
        // The muscle between thumb and index finger, and the thin fold of skin at its edge.
        pads.add(Limb.round(on(0, 0, 0.5, -2), new Vec3(index.x() - 2, 0.66 * index.y(), -3), 10 * bulk, 10 * bulk));
        webs.add(Limb.round(on(0, 1, 0.12 * flesh.webbing(), -5), new Vec3(index.x() - 3, 0.74 * index.y(), -7), 4, 5));
    }

    double distance(Vec3 point) {
        double body = melt(melted(plate, point, 8), melted(pads, point, 12), 9);
        body = melt(body, melted(knuckles, point, 3), 4);
        body = melt(body, melted(webs, point, 3), 6);
        // The arm ends in a rounded cut.
        double stump = -melt(-melted(arm, point, 3), point.y() + armLength, 10);
        body = melt(body, stump, 9);
        // Each digit melts into the palm, but not into its neighbour.
        double nearest = Double.POSITIVE_INFINITY;
        for (List<Limb> digit : digits) {
            nearest = Math.min(nearest, melted(digit, point, 1.2));
        }
        return melt(body, nearest, 3.5);
    }

    private static double melted(List<Limb> limbs, Vec3 point, double reach) {
        double distance = 1e6;
        for (int i = 0; i < limbs.size(); i++) {
            distance = melt(distance, limbs.get(i).distance(point), reach);
        }
        return distance;
    }

    /** The smaller of two distances, with the crease filled in where they differ by less than {@code reach}. */
    private static double melt(double a, double b, double reach) {
        double closeness = Math.max(0, reach - Math.abs(a - b)) / reach;
        return Math.min(a, b) - closeness * closeness * reach / 4;
    }
}

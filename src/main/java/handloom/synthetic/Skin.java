package handloom.synthetic;

import handloom.geometry.Rigid;
import handloom.geometry.Smooth;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandFlesh;
import handloom.hand.HandMesh;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.PosedSkeleton;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import java.util.Arrays;

/**
 * How bright a hand's skin is from place to place. Brightness is as displayed; factors of 1 are typical.
 *
 * @param tone the brightness of the back of the hand
 * @param palm the factor on the tone for the palm
 * @param nails the factor on the tone for the nails
 * @param creases the depth of folds and wrinkles
 * @param mottle the strength of blotches, veins and tendons
 * @param seed chooses the blotches and the course of the palm's lines
 */
public record Skin(double tone, double palm, double nails, double creases, double mottle, double seed) {
    private static final PosedSkeleton BIND =
            Skeleton.pose(new Hand(Side.RIGHT, HandShape.GENERIC, HandMesh.bindPose()));
    private static final Rigid[] BONE_FROM_BIND =
            Arrays.stream(BIND.worldFromBones()).map(Rigid::inverse).toArray(Rigid[]::new);

    /** At a point of {@link HandMesh#rest}, with the normal there and the bone that moves it most. */
    double brightness(Vec3 point, Vec3 normal, int bone) {
        double blotch = Noise.at(point.x() / 13 + seed, point.y() / 13, point.z() / 13);
        double grain = Noise.at(point.x() / 2.6, point.y() / 2.2 + seed, point.z() / 2.6);
        double facing = bone == 0
                ? normal.z()
                : BONE_FROM_BIND[bone].rotation().apply(normal).z();
        double inner = Smooth.step(0.15, -0.45, facing);
        double factor = (1 + (palm - 1) * inner * Smooth.step(-15, 5, point.y()))
                * (1 + mottle * (0.028 * blotch + 0.014 * grain));
        double folds = 0;
        if (bone == 0 || bone % 3 == 1) {
            folds += normal.z() < -0.1 ? palmLines(point, blotch) * Smooth.step(-0.1, -0.5, normal.z()) : 0;
            factor *= normal.z() > 0.2 ? 1 + mottle * (normal.z() - 0.2) * veinsAndTendons(point) : 1;
        }
        if (bone > 0) {
            Vec3 local = BONE_FROM_BIND[bone].apply(point);
            int link = (bone - 1) % 3;
            int start = Keypoint.of((bone - 1) / 3, link);
            double length = BIND.keypoints()[start].distance(BIND.keypoints()[start + 1]);
            double fromJoint = link == 2 || (link == 1 && local.y() < length / 2) ? local.y() : local.y() - length;
            double base = bone > 3 && link == 0 ? line(local.y() - 0.52 * length, 1.1) : 0;
            folds += inner * (line(Math.abs(fromJoint) - 0.7, 0.9) + 0.8 * base);
            double wrinkles = 0.5
                    + 0.5 * line((Math.abs(fromJoint) + 0.02 * local.x() * local.x() + 0.6 * grain) % 2.6 - 1.3, 0.7);
            folds += 0.6 * (1 - inner) * line(fromJoint, link == 2 ? 3.5 : 5.5) * wrinkles;
            if (link == 2 && facing > 0) {
                double halfLength = bone == 3 ? 8 : 6.5;
                double along = (local.y() - length - HandFlesh.TIP_OVERHANG + halfLength + 0.8) / halfLength;
                double across = local.x() / (0.66 * HandFlesh.GENERIC.radius(start + 1));
                double outline =
                        Math.sqrt(Math.sqrt(along * along * along * along + across * across * across * across));
                factor *= 1 + Smooth.step(1, 0.85, outline) * (nails - 1 + 0.1 * Smooth.step(0.55, 0.85, along));
                folds += 0.7 * line(outline - 1, 0.13);
            }
        }
        return tone * factor * Math.max(0.3, 1 - 0.2 * creases * folds);
    }

    /** The heart, head and life lines and the folds of the wrist, each a parabola across or along the palm. */
    private double palmLines(Vec3 point, double wobble) {
        double x = point.x();
        double y = point.y() + 1.5 * wobble + 3 * Noise.at(seed, 0, 0);
        double heart = line(y - (73 - 0.36 * x + 0.003 * x * x), 1.1) * Smooth.step(-22, -2, x);
        double head = line(y - (59 - 0.4 * x - 0.004 * x * x), 1.1) * Smooth.step(36, 10, x);
        double life = line(x + 0.0115 * (y - 14) * (y - 14) - 2, 1.3) * Smooth.step(4, 16, y) * Smooth.step(72, 62, y);
        return heart + head + life + 0.6 * line(Math.abs(y + 1) - 3.5, 0.9);
    }

    private double veinsAndTendons(Vec3 point) {
        double vein = line(Noise.at(point.x() / 16, point.y() / 38, seed), 0.12);
        double ray = Math.abs((point.x() / Math.max(40, point.y() + 50) + 1.5) % 0.15 - 0.075);
        return Smooth.step(88, 70, point.y())
                * (0.04 * line(ray - 0.075, 0.03) * Smooth.step(15, 60, point.y()) - 0.04 * vein);
    }

    /** A bell that is 1 on a line and fades within about twice the width. */
    private static double line(double offset, double width) {
        double near = 1 - offset * offset / (4 * width * width);
        return near <= 0 ? 0 : near * near * near;
    }
}

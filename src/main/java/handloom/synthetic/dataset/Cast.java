package handloom.synthetic.dataset;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandFlesh;
import handloom.hand.HandMesh;
import handloom.hand.HandPose;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.synthetic.Figure;
import handloom.synthetic.Lighting;
import handloom.synthetic.Skin;
import handloom.synthetic.Sleeve;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Random people's hands, and light to see them by. Safe for several threads. */
public final class Cast {
    static final int ARM_MM = 380;

    private final Postures postures;
    private final List<HandMesh> meshes;

    /** @param bodies how many different meshes to grow */
    public Cast(Postures postures, int bodies, long seed) {
        this.postures = postures;
        meshes = IntStream.range(0, bodies)
                .parallel()
                .mapToObj(i -> mesh(new Dice(31 * seed + i)))
                .toList();
    }

    private static HandMesh mesh(Dice dice) {
        double build = dice.between(0.92, 1.14);
        HandFlesh flesh = new HandFlesh(
                Math.min(1.15, build + dice.normal(0.04)),
                dice.between(0.9, 1.1),
                build * dice.between(0.95, 1.15),
                build * dice.between(0.88, 1.12),
                dice.between(0, 1.6),
                dice.between(0.75, 1.25),
                build * dice.between(0.86, 1.08));
        return new HandMesh(flesh, ARM_MM, dice.between(3.7, 4.3));
    }

    /** A hand with its palm's centre at a point, seen from the origin from any side, its back most often. */
    Figure figure(Side side, Vec3 centre, Dice dice) {
        Vec3 towardsEye = dice.direction();
        while (towardsEye.y() < -0.92 || (towardsEye.z() < 0.2 && dice.chance(0.3))) {
            towardsEye = dice.direction();
        }
        Rotation wristFromSight = Rotation.looking(towardsEye.times(-1), Vec3.Y);
        Rotation turn = Rotation.looking(centre, dice.direction()).times(wristFromSight.inverse());
        Hand hand = placed(side, shape(dice), turn, centre, dice);
        Rotation bend = Rotation.ofVector(
                new Vec3(Math.clamp(dice.normal(0.42) - 0.1, -1.1, 1.1), dice.normal(0.1), dice.normal(0.18)));
        return new Figure(hand, bend, dice.pick(meshes), skin(dice), sleeve(dice));
    }

    /** The same person's other hand, beside, over or under the first. Hands that work together often face one way. */
    Figure partner(Figure first, Dice dice) {
        Hand hand = first.hand();
        Vec3 centre = hand.keypoints()[Keypoint.PALM.ordinal()];
        double beside = dice.between(45, 160);
        double nearer = (dice.chance(0.55) ? 1 : -1) * dice.between(beside < 100 ? 28 : 0, 90);
        Vec3 place = centre.plus(centre.cross(dice.direction()).unit().times(beside))
                .minus(centre.unit().times(nearer));
        Figure other = figure(hand.side().other(), place, dice);
        Rotation turn = dice.chance(0.5)
                ? other.hand().pose().worldFromWrist().rotation()
                : Rotation.ofVector(centre.unit()
                                .times(dice.angle())
                                .plus(dice.direction().times(0.3)))
                        .times(hand.pose().worldFromWrist().rotation());
        return new Figure(
                placed(hand.side().other(), hand.shape(), turn, place, dice),
                other.wristFromForearm(),
                first.mesh(),
                first.skin(),
                first.sleeve());
    }

    private Hand placed(Side side, HandShape shape, Rotation turn, Vec3 centre, Dice dice) {
        Vec3 wrist = centre.minus(turn.apply(Vec3.Y).times(65 * shape.scale()));
        return new Hand(side, shape, new HandPose(new Rigid(turn, wrist), postures.draw(dice)));
    }

    private static HandShape shape(Dice dice) {
        double palm = 1 + dice.normal(0.04);
        double fingers = 0.94 + dice.normal(0.05);
        double[] proportions = new double[HandShape.PROPORTIONS];
        Arrays.setAll(proportions, i -> i % 4 == 0 ? palm + dice.normal(0.012) : fingers + dice.normal(0.035));
        proportions[HandShape.PALM_WIDTH] = 1.02 + dice.normal(0.05);
        return new HandShape(dice.between(0.85, 1.15), proportions);
    }

    private static Skin skin(Dice dice) {
        double tone = dice.chance(0.75) ? dice.between(0.5, 0.8) : dice.between(0.25, 0.5);
        double paler = 1 + (0.85 - tone) * dice.between(0, 0.9);
        double nails = dice.chance(0.08) ? dice.between(0.2, 1.4) : paler * dice.between(0.92, 1.15);
        return new Skin(
                tone,
                paler * dice.between(0.95, 1.03),
                nails,
                dice.between(0.1, 1.1),
                dice.scale(0.6, 3),
                dice.between(0, 32));
    }

    private static Sleeve sleeve(Dice dice) {
        double tone = dice.chance(0.5) ? dice.between(0.04, 0.3) : dice.between(0.2, 0.95);
        if (dice.chance(0.12)) {
            double from = dice.between(12, 30);
            return new Sleeve(from, from + dice.between(6, 30), 2, tone, 0.4);
        }
        double from = dice.chance(0.5) ? dice.between(-4, 45) : dice.between(45, 350);
        return new Sleeve(from, 500, dice.between(2, 11), tone, dice.scale(0.03, 0.7));
    }

    /** For a camera that looks along z. */
    static Lighting lighting(Dice dice) {
        double ambient = dice.between(0.1, 0.9);
        List<Vec3> lamps = new ArrayList<>();
        lamps.add(dice.direction()
                .minus(Vec3.Z.times(dice.between(0, 1.2)))
                .unit()
                .times((1.1 - ambient) * dice.between(0.6, 1.6)));
        if (dice.chance(0.5)) {
            lamps.add(dice.direction().times(dice.between(0.1, 0.8)));
        }
        return new Lighting(
                ambient,
                dice.direction().times(dice.between(0.2, 0.9)),
                lamps,
                dice.scale(0.05, 0.6),
                dice.scale(0.02, 0.3));
    }
}

package handloom.synthetic;

import static handloom.synthetic.Gesture.CLAW;
import static handloom.synthetic.Gesture.FIST;
import static handloom.synthetic.Gesture.OPEN;
import static handloom.synthetic.Gesture.PINCH;
import static handloom.synthetic.Gesture.POINT;
import static handloom.synthetic.Gesture.RELAXED;
import static handloom.synthetic.Gesture.VICTORY;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Smooth;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandFlesh;
import handloom.hand.HandMesh;
import handloom.hand.HandPose;
import handloom.hand.HandShape;
import handloom.hand.Side;
import java.util.List;

/** Ten seconds of two hands in front of a {@link Headset}, which then repeat. */
final class SampleMotion {
    private static final double SECONDS_PER_KEY = 1;
    private static final Vec3 RIGHT_ELBOW = new Vec3(260, 400, 40);
    private static final HandShape SHAPE = HandShape.GENERIC.withScale(1.03);

    /** The wrist as for a right hand, and how far the palm is turned from away to towards the face, in degrees. */
    private record Key(Gesture gesture, double x, double y, double z, double turn) {}

    private static final List<Key> RIGHT = List.of(
            new Key(OPEN, 115, 125, 285, 5),
            new Key(RELAXED, 140, 110, 300, 15),
            new Key(POINT, 100, 100, 320, 25),
            new Key(OPEN, 150, 120, 290, 10),
            new Key(OPEN, 130, 135, 270, 160),
            new Key(CLAW, 115, 130, 280, 170),
            new Key(FIST, 125, 115, 285, 160),
            new Key(VICTORY, 135, 120, 290, 165),
            new Key(PINCH, 120, 125, 280, 75),
            new Key(RELAXED, 105, 135, 290, 25));
    private static final List<Key> LEFT = List.of(
            new Key(RELAXED, 120, 135, 290, 15),
            new Key(OPEN, 115, 125, 275, 10),
            new Key(OPEN, 135, 135, 275, 155),
            new Key(VICTORY, 120, 120, 285, 165),
            new Key(OPEN, 125, 130, 280, 160),
            new Key(PINCH, 135, 115, 290, 80),
            new Key(OPEN, 155, 110, 300, 5),
            new Key(CLAW, 125, 125, 290, 15),
            new Key(POINT, 115, 105, 315, 30),
            new Key(OPEN, 135, 120, 295, 10));

    private final HandMesh mesh = new HandMesh(HandFlesh.GENERIC, 400, 2.4);

    List<Figure> at(double seconds) {
        return List.of(figure(Side.LEFT, LEFT, seconds), figure(Side.RIGHT, RIGHT, seconds));
    }

    private Figure figure(Side side, List<Key> keys, double seconds) {
        int index = (int) (seconds / SECONDS_PER_KEY);
        Key from = keys.get(index % keys.size());
        Key to = keys.get((index + 1) % keys.size());
        double share = Smooth.step(0, 1, seconds / SECONDS_PER_KEY - index);
        int mirror = side.mirror();
        double phase = 2 * Math.PI * seconds / (SECONDS_PER_KEY * keys.size());
        Vec3 sway =
                new Vec3(14 + 12 * Math.sin(3 * phase + mirror), 10 * Math.sin(4 * phase), 12 * Math.cos(2 * phase));
        Vec3 place = new Vec3(from.x, from.y, from.z)
                .lerp(new Vec3(to.x, to.y, to.z), share)
                .plus(sway);
        Rotation twist = Rotation.about(Vec3.Y, mirror * Math.toRadians(from.turn + share * (to.turn - from.turn)));
        Rotation worldFromWrist = pointing(new Vec3(-0.22 + 0.12 * Math.sin(5 * phase), -1, 0.2), mirror)
                .times(twist);
        Rotation worldFromForearm = pointing(place.minus(RIGHT_ELBOW), mirror).times(twist);
        Rigid wrist = new Rigid(worldFromWrist, new Vec3(mirror * place.x(), place.y(), place.z()));
        HandPose pose =
                new HandPose(wrist, from.gesture.angles()).lerp(new HandPose(wrist, to.gesture.angles()), share);
        return new Figure(
                new Hand(side, SHAPE, pose),
                worldFromWrist.inverse().times(worldFromForearm),
                mesh,
                new Skin(0.69, 1.06, 1.1, 0.75, 1.3, 3 + mirror),
                new Sleeve(120, 500, 6, 0.27, 0.08));
    }

    /** The frame with y along a right hand's direction and its back towards the face. */
    private static Rotation pointing(Vec3 direction, int mirror) {
        Vec3 along = new Vec3(mirror * direction.x(), direction.y(), direction.z()).unit();
        Vec3 across = Vec3.Z.cross(along).unit();
        return Rotation.ofAxes(across, along, across.cross(along));
    }
}

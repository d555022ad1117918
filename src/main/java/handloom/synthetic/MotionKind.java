package handloom.synthetic;

import handloom.BadInputException;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.Side;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** The four kinds of motion in MEgATrack's Table 3, and how a stretch of a performance is picked for each. */
public enum MotionKind {
    FINGERS("finger motion"),
    HAND_HAND("hand-hand"),
    SLOW("slow motion"),
    FAST("fast motion");

    private final String label;

    MotionKind(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** The stretch of that many frames that is most of this kind. Only hand-hand keeps the left hand in the way. */
    public Performance pick(List<Performance> performances, int frames) {
        Performance best = performances.stream()
                .flatMap(performance -> performance.stretches(frames))
                .max(Comparator.comparingDouble(this::merit))
                .orElseThrow(() -> new BadInputException("no " + frames + " frames in a row have both hands in view"));
        return this == HAND_HAND ? best : best.only(Side.RIGHT);
    }

    private double merit(Performance stretch) {
        double travelMm = meanChange(stretch, (a, b) -> knuckle(a).distance(knuckle(b)));
        return switch (this) {
            case FINGERS -> meanChange(stretch, MotionKind::bending) / (1 + travelMm);
            case HAND_HAND ->
                -stretch.frames().stream()
                        .mapToDouble(hands -> knuckle(hands.get(0)).distance(knuckle(hands.get(1))))
                        .sum();
            case SLOW -> -travelMm;
            case FAST -> travelMm;
        };
    }

    private static Vec3 knuckle(Hand hand) {
        return hand.pose().worldFromWrist().apply(Vec3.Y.times(90 * hand.shape().scale()));
    }

    private static double bending(Hand a, Hand b) {
        return IntStream.range(0, HandPose.ANGLES)
                .mapToDouble(i -> Math.abs(a.pose().angles()[i] - b.pose().angles()[i]))
                .sum();
    }

    private static double meanChange(Performance stretch, ToDoubleBiFunction<Hand, Hand> change) {
        List<List<Hand>> frames = stretch.frames();
        return IntStream.range(2, 2 * frames.size())
                .mapToDouble(i -> change.applyAsDouble(
                        frames.get(i / 2 - 1).get(i % 2), frames.get(i / 2).get(i % 2)))
                .average()
                .orElse(0);
    }
}

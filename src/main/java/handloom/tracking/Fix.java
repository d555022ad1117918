package handloom.tracking;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.Side;
import java.util.List;

/**
 * A hand placed in one frame, with the evidence for it.
 *
 * @param observations those that the fit used; none for a hand that was stored earlier
 */
record Fix(Hand hand, TrackedHand.Origin origin, List<Observation> observations, double confidence) {
    static Fix stored(TrackedHand tracked) {
        return new Fix(tracked.hand(), tracked.origin(), List.of(), tracked.confidence());
    }

    Fix with(Hand newHand) {
        return new Fix(newHand, origin, observations, confidence);
    }

    /** The views' mean belief that this is a hand of the given side. */
    double probability(Side side) {
        return observations.stream()
                .mapToDouble(seen -> seen.estimate().probability(side))
                .average()
                .orElse(0.5);
    }

    /** The same sight from a rig whose lengths are multiplied. The hand keeps its place before the first camera. */
    Fix scaled(double factor) {
        if (observations.isEmpty()) {
            return this;
        }
        Rigid shift = new Rigid(
                Rotation.IDENTITY, observations.get(0).crop().position().times(factor - 1));
        HandPose pose = new HandPose(
                shift.times(hand.pose().worldFromWrist()), hand.pose().angles());
        return new Fix(
                hand.with(pose),
                origin,
                observations.stream().map(seen -> seen.scaled(factor)).toList(),
                confidence);
    }

    TrackedHand result() {
        Vec3[] keypoints = hand.keypoints();
        return new TrackedHand(
                hand,
                origin,
                observations.stream().mapToInt(seen -> 1 << seen.view()).sum(),
                confidence,
                observations.stream()
                        .mapToDouble(seen -> seen.missMm(keypoints))
                        .average()
                        .orElse(0));
    }
}

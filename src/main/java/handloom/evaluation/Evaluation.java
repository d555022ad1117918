package handloom.evaluation;

import handloom.formats.Keypoints3d;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.session.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One run measured against the truth, over the keypoints that the truth has.
 *
 * @param mapped after a {@link KeypointMap} fitted on the other half of each hand's frames
 * @param extraHands hands tracked where the truth has that frame, but not that hand
 * @param errors of each tracked true hand, by side and then by frame
 */
public record Evaluation(
        Scores overall,
        Scores stereo,
        Scores monocular,
        Map<Side, Scores> byHand,
        Map<Keypoint, Scores> byKeypoint,
        Scores mapped,
        List<BoxScores> boxes,
        int extraHands,
        List<FrameError> errors) {
    /** More hands than this would not improve the map. */
    private static final int MOST_HANDS_TO_FIT = 1000;

    /** The worst frames are kept this far apart, so that one mishap is not all of them. */
    private static final int WORST_SPACING_FRAMES = 3;

    /** The mean keypoint error of one hand in one frame. */
    public record FrameError(int frame, Side side, double errorMm) {}

    /** Blocks for a time in proportion to the truth. Truth past the recording's end is left out. */
    public static Evaluation of(Snapshot snapshot, Keypoints3d truth) {
        Scorer plain = new Scorer(snapshot.continuous());
        Scorer mapped = new Scorer(snapshot.continuous());
        List<FrameError> errors = new ArrayList<>();
        int extraHands = 0;
        for (Side side : Side.values()) {
            int[] frames = truth.frames().stream()
                    .filter(frame -> snapshot.tracked(frame, side))
                    .mapToInt(Integer::intValue)
                    .toArray();
            int[] compared = Arrays.stream(frames)
                    .filter(frame -> !truth.at(frame, side).isEmpty())
                    .toArray();
            extraHands += frames.length - compared.length;
            int middle = compared.length == 0 ? 0 : compared[compared.length / 2];
            int stride = 1 + compared.length / (2 * MOST_HANDS_TO_FIT);
            Map<Boolean, List<Comparison>> halves = IntStream.iterate(0, i -> i < compared.length, i -> i + stride)
                    .mapToObj(i -> Comparison.of(snapshot, compared[i], side, truth.at(compared[i], side)))
                    .collect(Collectors.partitioningBy(hand -> hand.frame() < middle));
            KeypointMap fromFirst = new KeypointMap(Objects.requireNonNull(halves.get(true)));
            KeypointMap fromSecond = new KeypointMap(Objects.requireNonNull(halves.get(false)));
            Comparison.all(snapshot, truth, side).forEachOrdered(hand -> {
                plain.add(hand);
                mapped.add((hand.frame() < middle ? fromSecond : fromFirst).apply(hand));
                if (hand.tracked() != null) {
                    errors.add(new FrameError(hand.frame(), side, hand.meanErrorMm()));
                }
            });
        }
        return new Evaluation(
                plain.overall(),
                plain.stereo(),
                plain.monocular(),
                plain.byHand(),
                plain.byKeypoint(),
                mapped.overall(),
                BoxScores.of(snapshot, truth),
                extraHands,
                List.copyOf(errors));
    }

    /** The largest errors first. */
    public List<FrameError> worst(int count) {
        List<FrameError> worst = new ArrayList<>();
        errors.stream()
                .sorted(Comparator.comparingDouble(FrameError::errorMm).reversed())
                .takeWhile(_ -> worst.size() < count)
                .filter(error -> worst.stream()
                        .noneMatch(other -> other.side == error.side
                                && Math.abs(other.frame - error.frame) <= WORST_SPACING_FRAMES))
                .forEachOrdered(worst::add);
        return worst;
    }
}

package handloom.tracking;

import handloom.geometry.Rig;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandDetector;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Notices a camera whose picture does not belong to its calibration entry: it never agrees with the tracked hand, yet
 * again and again shows such a hand somewhere else.
 */
final class PairingAudit {
    private static final int INTERVAL = 10;
    private static final int STRIKES = 3;
    private static final int MOST_CHECKS = 8;

    private final HandDetector detector;
    private final HandFinder finder;
    private final Consumer<String> notices;
    private final int[] agreements = new int[Rig.MAX_CAMERAS];
    private final int[] strikes = new int[Rig.MAX_CAMERAS];
    private int frames;

    PairingAudit(HandDetector detector, HandFinder finder, Consumer<String> notices) {
        this.detector = detector;
        this.finder = finder;
        this.notices = notices;
    }

    void check(List<View> views, Collection<Fix> fixes) {
        if (fixes.isEmpty() || frames >= INTERVAL * MOST_CHECKS) {
            return;
        }
        fixes.forEach(fix -> fix.observations().forEach(seen -> agreements[seen.view()]++));
        if (++frames % INTERVAL != 0) {
            return;
        }
        for (View view : views) {
            int index = view.index();
            if (agreements[index] < frames / 5
                    && strikes[index] < STRIKES
                    && disagrees(view, fixes)
                    && ++strikes[index] == STRIKES) {
                notices.accept(
                        "The views disagree about where the hand is, and "
                                + view.camera().name()
                                + " is left out. Check that each camera is paired with its own calibration entry, and that they are in step.");
            }
        }
    }

    private boolean disagrees(View view, Collection<Fix> fixes) {
        List<Observation> sights = IntStream.range(
                        0, detector.regions(view.camera().intrinsics()))
                .parallel()
                .boxed()
                .flatMap(region -> detector.detect(view, region).stream())
                .flatMap(find -> Stream.ofNullable(
                        finder.confirm(view, find, Objects.requireNonNullElse(find.side(), Side.RIGHT))))
                .filter(seen -> fixes.stream()
                        .anyMatch(fix -> seen.estimate().probability(fix.hand().side()) > 0.5))
                .toList();
        return !sights.isEmpty()
                && sights.stream().noneMatch(seen -> fixes.stream().anyMatch(fix -> agrees(seen, fix)));
    }

    private static boolean agrees(Observation seen, Fix fix) {
        return fix.observations().stream()
                .allMatch(used -> used.view() == seen.view() || Stereo.triangulate(used, seen) != null);
    }
}

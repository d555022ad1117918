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
 * Notices a camera whose picture does not belong to its calibration entry: it seldom agrees with the tracked hand, yet
 * again and again shows such a hand somewhere else.
 */
final class PairingAudit {
    private static final int INTERVAL = 4;
    private static final int STRIKES = 3;
    private static final int ACQUITTALS = 2;

    private final HandDetector detector;
    private final HandFinder finder;
    private final Consumer<String> notices;
    private final int[] agreements = new int[Rig.MAX_CAMERAS];
    private final int[] strikes = new int[Rig.MAX_CAMERAS];
    private final int[] acquittals = new int[Rig.MAX_CAMERAS];
    private int frames;

    PairingAudit(HandDetector detector, HandFinder finder, Consumer<String> notices) {
        this.detector = detector;
        this.finder = finder;
        this.notices = notices;
    }

    void check(List<View> views, Collection<Fix> fixes) {
        if (fixes.isEmpty() || frames >= INTERVAL * (STRIKES + ACQUITTALS)) {
            return;
        }
        fixes.forEach(fix -> fix.onePerView().forEach(seen -> agreements[seen.view()]++));
        if (++frames % INTERVAL != 0) {
            return;
        }
        for (View view : views) {
            int index = view.index();
            if (agreements[index] > frames / 2 || strikes[index] == STRIKES || acquittals[index] == ACQUITTALS) {
                continue;
            }
            if (!disagrees(view, fixes)) {
                acquittals[index]++;
            } else if (++strikes[index] == STRIKES) {
                notices.accept(
                        "The views disagree about where the hand is: "
                                + view.camera().name()
                                + " does not match those in use. Check that each camera is paired with its own calibration entry, and that they are in step.");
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
                        finder.confirm(view, find, Objects.requireNonNullElse(find.side(), Side.RIGHT), List.of())))
                .filter(seen ->
                        fixes.stream().anyMatch(fix -> seen.side() == fix.hand().side()))
                .toList();
        return !sights.isEmpty()
                && sights.stream().noneMatch(seen -> fixes.stream().anyMatch(fix -> agrees(seen, fix)));
    }

    private static boolean agrees(Observation seen, Fix fix) {
        return fix.observations().stream()
                .allMatch(used -> used.view() == seen.view() || Stereo.triangulate(used, seen) != null);
    }
}

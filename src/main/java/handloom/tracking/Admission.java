package handloom.tracking;

import handloom.geometry.CropCamera;
import handloom.hand.Hand;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.HandDetector.Detection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides which of the detector's finds become hands. */
record Admission(HandFinder finder, HandStarter starter) {

    // What a find needs that no second view confirms: from the estimator, and from the detector where the rig has other
    // views, or where they should even see it.
    private static final double SURE_ALONE = 0.97;
    private static final double LIKELY_FIND = 0.5;
    private static final double SURE_FIND = 0.75;

    // In crop widths. A hand seen end on can pass for another one, of the other side, that lies this close to it.
    private static final double ON_TOP = 0.25;

    /**
     * The hand that a find shows, if it is a hand, a new one, and clearly of a side that is wanted.
     *
     * @param views all of this frame, among them that of the find
     * @param wanted the guidance for a side; null where no such hand is looked for
     */
    HandStarter.@Nullable Start admit(
            List<View> views,
            int camera,
            Detection find,
            Side guess,
            Function<Side, @Nullable Guidance> wanted,
            List<Hand> known,
            HandCalibration calibration) {
        View view =
                views.stream().filter(one -> one.index() == camera).findFirst().orElseThrow();
        // An earlier find of this frame may have changed the rig's units.
        CropCamera crop = new CropCamera(
                view.camera().position(),
                find.crop().worldFromCrop(),
                find.crop().halfWidth());
        if (known.stream()
                .anyMatch(hand -> Observer.sameSubject(HandCrops.around(crop.position(), hand.keypoints()), crop))) {
            return null;
        }
        Observation seen =
                finder.confirm(view, new Detection(crop, find.upright(), find.side(), find.score()), guess, known);
        Guidance said = seen == null ? null : wanted.apply(seen.side());
        if (seen == null || said == null || said.shown(List.of(view)).isEmpty()) {
            return null;
        }
        HandStarter.Start start =
                starter.start(said.shown(views), seen.side(), List.of(seen), TrackedHand.Origin.DETECTOR, calibration);
        if (start == null) {
            return null;
        }
        Fix fix = start.fix();
        if (start.unconfirmed() && known.stream().anyMatch(hand -> seen.miss(hand.keypoints()) < ON_TOP)) {
            return null;
        }
        double leastScore = start.unconfirmed() ? SURE_FIND : views.size() > 1 ? LIKELY_FIND : 0;
        return fix.probability(seen.side()) > HandHistory.CLEAR_SIDE
                        && (fix.stereo() || (seen.presence() > SURE_ALONE && find.score() > leastScore))
                        && known.stream().noneMatch(fix::sameHandAs)
                ? start
                : null;
    }
}

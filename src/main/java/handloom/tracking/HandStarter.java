package handloom.tracking;

import handloom.geometry.CropCamera;
import handloom.geometry.Rig;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.KeypointEstimator.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grows keypoints in one view into a hand in all views. The first two views that agree settle the rig's units. */
final class HandStarter {

    // How the further framings of a new hand differ from the usual one; the turn is in radians.
    private static final double WIDER = 1.1;
    private static final double TURN = 0.25;

    /**
     * A new hand.
     *
     * @param calibration the one that it is solved under, which may be better than the one given
     * @param unconfirmed whether other views should have seen the hand, and none did or the fit dropped them all
     */
    record Start(Fix fix, HandCalibration calibration, boolean unconfirmed) {}

    private final Observer observer;
    private final EpipolarSearch search;
    private final HandFollower follower;
    private final TrackerSettings settings;

    HandStarter(Observer observer, HandFollower follower, TrackerSettings settings) {
        this.observer = observer;
        this.search = new EpipolarSearch(observer);
        this.follower = follower;
        this.settings = settings;
    }

    /** Takes one observation or more of the hand, each from a different view. */
    @Nullable
    Start start(
            List<View> views,
            Side side,
            List<Observation> given,
            TrackedHand.Origin origin,
            HandCalibration calibration) {
        Observation first = given.get(0);
        HandShape shape = calibration.shape();
        boolean unitsKnown = calibration.stage() != HandCalibration.Stage.ASSUMED;
        List<View> others =
                views.stream().filter(view -> view.index() != first.view()).toList();
        EpipolarSearch.Match match = given.size() > 1 ? EpipolarSearch.Match.of(first, given.get(1)) : null;
        if (match == null) {
            match = search.find(first, side, shape.scale(), others, unitsKnown);
        }
        if (match == null) {
            Vec3[] points = first.pointsAt(Stereo.distance(first, shape.scale()));
            long expectedIn = others.stream()
                    .filter(view -> ViewChooser.keypointsInView(view.camera(), points) == Keypoint.ESTIMATED)
                    .count();
            Fix fix = follower.fit(
                    PoseSolver.fit(side, shape, points), List.of(first), List.of(), origin, 1 + (int) expectedIn);
            return fix == null ? null : new Start(fix, calibration, expectedIn > 0);
        }
        HandCalibration settled = unitsKnown ? calibration : settle(match.scale(), calibration);
        double factor = settled.mmPerUnit() / calibration.mmPerUnit();
        double distance =
                factor * Vec3.mean(match.points()).distance(first.crop().position());
        List<Observation> seen =
                new ArrayList<>(List.of(first.scaled(factor), match.second().scaled(factor)));
        Hand rough = PoseSolver.solve(
                PoseSolver.fit(side, settled.shape(), seen.get(0).pointsAt(distance)),
                PoseSolver.observed(seen, settings.weights()));
        int asked = seen.size();
        if (settings.preset() == Preset.ACCURATE) {
            int second = match.second().view();
            Vec3[] keypoints = rough.keypoints();
            List<View> rest = others.stream()
                    .filter(view -> view.index() != second)
                    .map(view -> view.scaled(factor))
                    .toList();
            List<Observation> more = observer.look(ViewChooser.choose(rest, rough, Rig.MAX_CAMERAS, _ -> 1).stream()
                    .map(view ->
                            new Request(view, HandCrops.around(view.camera().position(), keypoints), side, null))
                    .toList());
            asked += more.size();
            more.stream()
                    .filter(one -> one.presence() >= Observer.PRESENT && one.miss(keypoints) < 2 * HandFollower.OUTLIER)
                    .forEach(seen::add);
        }
        Fix fix = follower.fit(rough, seen, List.of(), origin, asked);
        if (fix != null && settings.preset() == Preset.ACCURATE && Integer.bitCount(fix.views()) == 2) {
            List<View> scaled = views.stream().map(view -> view.scaled(factor)).toList();
            fix = lookedAgain(lookedAgain(fix, scaled), scaled);
        }
        return fix == null ? null : new Start(fix, settled, !fix.stereo());
    }

    /**
     * Two views cannot outvote a slip, and a new hand has no history, so over a short baseline one look at each leaves
     * it centimetres off. A network errs differently in each framing; this fits several, made round the hand so far.
     */
    private Fix lookedAgain(Fix fix, List<View> views) {
        Vec3[] keypoints = fix.hand().keypoints();
        List<Request> requests = new ArrayList<>();
        for (View view : views) {
            if ((fix.views() >> view.index() & 1) == 1) {
                CropCamera upright = HandCrops.around(view.camera().position(), keypoints);
                CropCamera wider = upright.widened(WIDER);
                for (CropCamera crop : List.of(upright, wider.rolled(-TURN), wider.rolled(TURN))) {
                    observer.opinions()
                            .forEach(effort -> requests.add(
                                    new Request(view, crop, fix.hand().side(), null, effort)));
                }
            }
        }
        List<Observation> seen = observer.look(requests).stream()
                .filter(one -> one.presence() >= Observer.PRESENT)
                .toList();
        Fix better = follower.fit(fix.hand(), seen, List.of(), fix.origin(), requests.size());
        return better == null || better.views() != fix.views()
                ? fix
                : new Fix(better.hand(), fix.origin(), better.observations(), fix.confidence());
    }

    private HandCalibration settle(double scale, HandCalibration assumed) {
        double mmPerUnit = Stereo.mmPerUnit(scale, assumed.mmPerUnit());
        // One frame gives the size only roughly, so go half way from the generic hand.
        double rough = settings.calibrateHand() ? Math.sqrt(scale * mmPerUnit / assumed.mmPerUnit()) : 1;
        return new HandCalibration(HandShape.GENERIC.withScale(rough), mmPerUnit, HandCalibration.Stage.ROUGH);
    }
}

package handloom.tracking;

import handloom.geometry.Camera;
import handloom.geometry.CropCamera;
import handloom.geometry.Vec3;
import handloom.hand.Side;
import handloom.image.View;
import handloom.inference.HandCrops;
import handloom.inference.KeypointEstimator.Request;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds in a second view a hand that one view has seen, by sliding it along its line of sight. */
final class EpipolarSearch {
    private static final double STEP = 1.04;

    // How far to slide, as a factor on the distance: over human sizes, or over any units from metres to tenths of a mm.
    private static final double KNOWN_UNITS = 1.5;
    private static final double UNKNOWN_UNITS = 2000;

    // Candidates stand this far apart, in crop widths, since the network copes with the rest.
    private static final double SPACING = 0.25;
    private static final int MOST_CANDIDATES = 16;

    // Hands smaller than this many pixels a crop are beyond the networks.
    private static final double LEAST_CROP_PIXELS = 40;

    // In crop widths. With less, the thing is far larger than the gap between the cameras, and its size is anyone's
    // guess.
    private static final double LEAST_PARALLAX = 0.08;

    private static final double CONFIRMED = 0.8;

    /**
     * The same hand in a second view.
     *
     * @param scale its size against the generic hand, in the rig's units
     */
    record Match(Observation second, Vec3[] points, double scale) {
        static @Nullable Match of(Observation first, Observation second) {
            Vec3[] points = Stereo.triangulate(first, second);
            double parallax = Vec3.mean(first.directions()).angle(Vec3.mean(second.directions()));
            return points == null
                            || parallax < LEAST_PARALLAX * 2 * first.crop().halfWidth()
                    ? null
                    : new Match(second, points, (Stereo.scale(first, points) + Stereo.scale(second, points)) / 2);
        }
    }

    private final Observer observer;

    EpipolarSearch(Observer observer) {
        this.observer = observer;
    }

    @Nullable
    Match find(Observation first, Side side, double scale, List<View> others, boolean unitsKnown) {
        List<List<Request>> candidates = others.stream()
                .map(view -> candidates(first, side, scale, view, unitsKnown ? KNOWN_UNITS : UNKNOWN_UNITS))
                .toList();
        for (int round = 0; round < MOST_CANDIDATES; round++) {
            int index = round;
            Optional<Match> match = candidates.parallelStream()
                    .filter(ofView -> index < ofView.size())
                    .flatMap(ofView -> Stream.ofNullable(check(first, ofView.get(index))))
                    .filter(found -> !unitsKnown || Math.abs(Math.log(found.scale() / scale)) < Math.log(KNOWN_UNITS))
                    .max(Comparator.comparingDouble(found ->
                            found.second().presence() - 10 * found.second().miss(found.points())));
            if (match.isPresent()) {
                return match.get();
            }
        }
        return null;
    }

    private @Nullable Match check(Observation first, Request request) {
        Observation seen = observer.look(request);
        if (seen.presence() < Observer.PRESENT / 2) {
            return null;
        }
        seen = observer.settle(request.view(), request.side(), seen, 2);
        return seen.presence() < CONFIRMED ? null : Match.of(first, seen);
    }

    /** Crops along the epipolar curve, from the likeliest distance outwards. */
    private static List<Request> candidates(Observation first, Side side, double scale, View view, double reach) {
        double likeliest = Stereo.distance(first, scale);
        Camera camera = view.camera();
        List<Request> requests = new ArrayList<>();
        for (int i = 0; i <= 2 * Math.log(reach) / Math.log(STEP); i++) {
            int steps = (i + 1) / 2 * (i % 2 == 0 ? 1 : -1);
            Vec3[] points = first.pointsAt(likeliest * Math.pow(STEP, steps));
            if (ViewChooser.keypointsInView(camera, points) >= ViewChooser.LEAST_KEYPOINTS) {
                CropCamera crop = HandCrops.around(camera.position(), points);
                if (2 * crop.halfWidth() * camera.intrinsics().fx() > LEAST_CROP_PIXELS
                        && requests.stream()
                                .allMatch(earlier -> earlier.crop().forward().angle(crop.forward())
                                        > SPACING * 2 * crop.halfWidth())) {
                    requests.add(new Request(view, crop, side, null));
                }
            }
        }
        return requests;
    }
}

package handloom.calibration;

import handloom.BadInputException;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Vec2;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gathers the distinct views of a board or of hands. One thread adds; any may read. */
public final class Survey {
    // A view that moved less than this share of the picture's diagonal says nothing new.
    private static final double REPEAT = 0.003;

    // Velocities are taken from neighbouring pictures that are no further off than this, in seconds.
    private static final double RECENT = 0.3;

    // More motion than this share of the diagonal between two pictures is a jump, as when a chessboard reads turned.
    private static final double JUMP = 0.1;

    private static final int MAX_MOMENTS = 3000;

    private record Timed(Sighting sighting, double seconds) {}

    private record Look(int frame, double seconds, Map<Integer, Timed> byCamera) {
        static final Look NONE = new Look(0, 0, Map.of());
    }

    private final List<Camera> cameras;
    private final Spotter spotter;
    private final List<Moment> moments = new CopyOnWriteArrayList<>();
    private Look previous = Look.NONE;
    private Look beforePrevious = Look.NONE;
    private boolean previousKept;

    /** Of the cameras, only the names and lenses are used. */
    public Survey(List<Camera> cameras, Spotter spotter) {
        this.cameras = List.copyOf(cameras);
        this.spotter = spotter;
    }

    public List<Camera> cameras() {
        return cameras;
    }

    public List<Moment> moments() {
        return List.copyOf(moments);
    }

    /** Looks at an exposure, keeps it if it is new, and returns what it shows. */
    public Moment add(Exposure exposure) {
        Moment moment = look(exposure);
        if (IntStream.range(0, cameras.size()).anyMatch(moment::seenBy)
                && moments.size() < MAX_MOMENTS
                && moments.stream().noneMatch(kept -> repeats(moment, kept))) {
            moments.add(moment);
            previousKept = true;
        }
        return moment;
    }

    Spotter spotter() {
        return spotter;
    }

    /** Where the target is in a camera's picture, over all views so far. */
    public PictureCoverage coverage(int camera) {
        return PictureCoverage.of(
                cameras.get(camera).intrinsics(),
                moments.stream()
                        .flatMap(moment -> moment.sightings().get(camera).points().values().stream())
                        .map(Match::pixel));
    }

    /** Without keeping it, so that the next exposure knows how fast the target moves. */
    Moment look(Exposure exposure) {
        Look now = new Look(
                exposure.frame(),
                exposure.seconds(),
                exposure.pictures().entrySet().parallelStream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey, entry -> spot(exposure, entry.getKey(), entry.getValue()))));
        if (previousKept) {
            moments.set(moments.size() - 1, moment(beforePrevious, previous, now));
        }
        beforePrevious = previous;
        previous = now;
        previousKept = false;
        return moment(beforePrevious, now, Look.NONE);
    }

    /** Cameras that are not triggered together see a moving target at different times; this moves each to their mean. */
    private Moment moment(Look before, Look now, Look after) {
        List<Sighting> sightings = new ArrayList<>(Collections.nCopies(cameras.size(), Sighting.NONE));
        now.byCamera().forEach((camera, own) -> {
            Timed earlier = neighbour(before, camera, own);
            Timed later = neighbour(after, camera, own);
            Map<Integer, Match> points = new TreeMap<>(own.sighting().points());
            points.replaceAll((id, match) -> {
                Timed from = earlier.sighting().points().containsKey(id) ? earlier : own;
                Timed to = later.sighting().points().containsKey(id) ? later : own;
                double span = to.seconds() - from.seconds();
                Vec2 moved = to.sighting()
                        .points()
                        .getOrDefault(id, match)
                        .pixel()
                        .minus(from.sighting().points().getOrDefault(id, match).pixel());
                return new Match(match.point(), match.pixel(), moved.times(span > 0 ? 1 / span : 0))
                        .later(now.seconds() - own.seconds());
            });
            sightings.set(camera, new Sighting(points));
        });
        return new Moment(now.frame(), List.copyOf(sightings));
    }

    /** The camera's picture in another look if that tells of its motion, and else its own. */
    private Timed neighbour(Look look, int camera, Timed own) {
        Timed other = look.byCamera().getOrDefault(camera, own);
        return Math.abs(other.seconds() - own.seconds()) <= RECENT
                        && own.sighting().distancePx(other.sighting()) < JUMP * diagonal(camera)
                ? other
                : own;
    }

    private Timed spot(Exposure exposure, int camera, Exposure.Still picture) {
        Intrinsics size = cameras.get(camera).intrinsics();
        if (picture.image().width() != size.width() || picture.image().height() != size.height()) {
            throw new BadInputException(cameras.get(camera).name() + ": frame " + exposure.frame() + " is "
                    + picture.image().width() + "x" + picture.image().height() + ", not " + size.width() + "x"
                    + size.height());
        }
        return new Timed(spotter.spot(camera, picture.image()), picture.seconds());
    }

    private boolean repeats(Moment moment, Moment kept) {
        return IntStream.range(0, cameras.size())
                .filter(moment::seenBy)
                .allMatch(camera -> moment.sightings()
                                .get(camera)
                                .distancePx(kept.sightings().get(camera))
                        < REPEAT * diagonal(camera));
    }

    private double diagonal(int camera) {
        Intrinsics size = cameras.get(camera).intrinsics();
        return Math.hypot(size.width(), size.height());
    }
}

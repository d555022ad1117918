package handloom.calibration;

import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.objdetect.ArucoDetector;
import org.opencv.objdetect.CharucoBoard;
import org.opencv.objdetect.CharucoDetector;
import org.opencv.objdetect.Objdetect;

/**
 * Finds a ChArUco board's corners. The first good view tells how the board was printed: its dictionary, whether it is
 * inverted, which way round its size was given, and whether it has the pattern of OpenCV before 4.6.
 */
final class CharucoFinder {
    /** Each smaller dictionary of the same marker size is the start of one of these. We print the first. */
    static final List<Integer> DICTIONARIES = List.of(
            Objdetect.DICT_4X4_1000,
            Objdetect.DICT_5X5_1000,
            Objdetect.DICT_6X6_1000,
            Objdetect.DICT_7X7_1000,
            Objdetect.DICT_ARUCO_ORIGINAL,
            Objdetect.DICT_APRILTAG_36h11);

    /** A marker's side over a square's. Corners are refined in the picture, so other ratios are found too. */
    static final double MARKER_SHARE = 0.75;

    private static final int FEWEST_CORNERS = 6;

    // After this many pictures with no board, each further one tries a single dictionary.
    private static final int THOROUGH_SEARCHES = 8;

    private record Print(int dictionary, boolean inverted, Board board, boolean legacy) {}

    private record Markers(Mat picture, List<Mat> corners, Mat ids) {}

    private final Board given;
    private final AtomicInteger searches = new AtomicInteger();
    private volatile @Nullable Print known;

    CharucoFinder(Board given) {
        this.given = given;
    }

    Sighting find(OpenCv cv, Mat grey) {
        Print print = known;
        if (print != null) {
            return corners(cv, markers(cv, grey, print.dictionary(), print.inverted()), print);
        }
        int search = searches.getAndIncrement();
        for (int dictionary :
                search < THOROUGH_SEARCHES ? DICTIONARIES : List.of(DICTIONARIES.get(search % DICTIONARIES.size()))) {
            for (boolean inverted : List.of(false, true)) {
                Sighting sighting = identify(cv, markers(cv, grey, dictionary, inverted), dictionary, inverted);
                if (!sighting.isEmpty()) {
                    return sighting;
                }
            }
        }
        return Sighting.NONE;
    }

    private Sighting identify(OpenCv cv, Markers markers, int dictionary, boolean inverted) {
        Sighting best = Sighting.NONE;
        for (Board board : readings()) {
            for (boolean legacy : List.of(false, true)) {
                Print print = new Print(dictionary, inverted, board, legacy);
                Sighting sighting = corners(cv, markers, print);
                if (sighting.points().size() > Math.max(best.points().size(), board.corners() / 2)) {
                    best = sighting;
                    known = print;
                }
            }
        }
        return best;
    }

    /** Other tools count squares, or rows first. Only the true layout agrees with the markers' numbers. */
    private List<Board> readings() {
        return Stream.of(0, 1)
                .filter(fewer -> Math.min(given.across(), given.down()) - fewer >= Board.MIN_CORNERS)
                .flatMap(fewer -> Stream.of(
                        new Board(given.kind(), given.across() - fewer, given.down() - fewer, given.squareMm()),
                        new Board(given.kind(), given.down() - fewer, given.across() - fewer, given.squareMm())))
                .toList();
    }

    private static Markers markers(OpenCv cv, Mat grey, int dictionary, boolean inverted) {
        Markers markers = new Markers(inverted ? cv.empty() : grey, new ArrayList<>(), cv.empty());
        if (inverted) {
            Core.bitwise_not(grey, markers.picture());
        }
        cv.hold(new ArucoDetector(cv.dictionary(dictionary)))
                .detectMarkers(markers.picture(), markers.corners(), markers.ids());
        markers.corners().forEach(cv::own);
        return markers;
    }

    private static Sighting corners(OpenCv cv, Markers markers, Print print) {
        if (markers.corners().size() < 3) {
            return Sighting.NONE;
        }
        Board board = print.board();
        CharucoBoard pattern = cv.hold(new CharucoBoard(
                new Size(board.across() + 1, board.down() + 1),
                1,
                (float) MARKER_SHARE,
                cv.dictionary(print.dictionary())));
        pattern.setLegacyPattern(print.legacy());
        Mat corners = cv.empty();
        Mat ids = cv.empty();
        cv.hold(new CharucoDetector(pattern))
                .detectBoard(
                        markers.picture(),
                        corners,
                        ids,
                        new ArrayList<>(markers.corners()),
                        cv.own(markers.ids().clone()));
        Map<Integer, Match> points = new TreeMap<>();
        for (int i = 0; i < ids.rows(); i++) {
            int id = (int) ids.get(i, 0)[0];
            // This detector counts from the corner of the first pixel, not from its centre.
            points.put(id, new Match(board.corner(id), OpenCv.point(corners, i).minus(new Vec2(0.5, 0.5))));
        }
        Sighting sighting = new Sighting(points);
        return points.size() >= FEWEST_CORNERS && spansPlane(sighting.matches()) ? sighting : Sighting.NONE;
    }

    /** A pose needs at least two corners off any line. */
    private static boolean spansPlane(List<Match> matches) {
        return IntStream.range(0, 3).allMatch(i -> {
            Vec3 from = matches.get(i).point();
            Vec3 along = matches.get((i + 1) % 3).point().minus(from);
            return matches.stream()
                            .filter(match ->
                                    match.point().minus(from).cross(along).norm() > 1e-6)
                            .count()
                    >= 2;
        });
    }
}

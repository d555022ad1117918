package handloom.calibration;

import handloom.geometry.Vec2;
import handloom.image.Image;
import java.util.Map;
import java.util.TreeMap;
import org.opencv.calib3d.Calib3d;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.core.TermCriteria;
import org.opencv.imgproc.Imgproc;

/** Finds a board's inner corners. */
public final class BoardSpotter implements Spotter {
    // The search for a chessboard is slow, so larger pictures are searched reduced and only refined at full size.
    private static final double SEARCH_WIDTH = 1280;

    private static final int FRAMES_PER_CAMERA = 50;
    private static final int FEWEST_FRAMES = 150;

    private final Board board;
    private final CharucoFinder charuco;

    public BoardSpotter(Board board) {
        this.board = board;
        this.charuco = new CharucoFinder(board);
    }

    @Override
    public Sighting spot(int camera, Image image) {
        try (OpenCv cv = new OpenCv()) {
            Mat grey = cv.grey(image);
            return board.kind() == Board.Kind.CHARUCO ? charuco.find(cv, grey) : chessboard(cv, grey);
        }
    }

    @Override
    public int burst() {
        return 1;
    }

    @Override
    public int frameBudget(int cameras) {
        return Math.max(FEWEST_FRAMES, FRAMES_PER_CAMERA * cameras);
    }

    private Sighting chessboard(OpenCv cv, Mat grey) {
        double reduction = Math.max(1, Math.max(grey.width(), grey.height()) / SEARCH_WIDTH);
        Mat small = cv.empty();
        Imgproc.resize(grey, small, new Size(), 1 / reduction, 1 / reduction, Imgproc.INTER_AREA);
        Mat corners = cv.empty();
        if (!Calib3d.findChessboardCornersSB(
                small, new Size(board.across(), board.down()), corners, Calib3d.CALIB_CB_EXHAUSTIVE)) {
            return Sighting.NONE;
        }
        for (int i = 0; i < board.corners(); i++) {
            Vec2 corner = OpenCv.point(corners, i);
            corners.put(i, 0, (corner.x() + 0.5) * reduction - 0.5, (corner.y() + 0.5) * reduction - 0.5);
        }
        refine(grey, corners);
        Vec2 first = OpenCv.point(corners, 0);
        Vec2 along = OpenCv.point(corners, 1).minus(first);
        Vec2 below = OpenCv.point(corners, board.across()).minus(first);
        boolean mirrored = along.x() * below.y() < along.y() * below.x();
        Map<Integer, Match> points = new TreeMap<>();
        for (int i = 0; i < board.corners(); i++) {
            int id = mirrored ? i + board.across() - 1 - 2 * (i % board.across()) : i;
            points.put(id, new Match(board.corner(id), OpenCv.point(corners, i)));
        }
        return new Sighting(points);
    }

    /** Uses the widest window that keeps clear of the neighbouring corners. */
    private void refine(Mat grey, Mat corners) {
        double spacing = Double.POSITIVE_INFINITY;
        for (int i = board.across(); i < board.corners(); i++) {
            Vec2 corner = OpenCv.point(corners, i);
            spacing = Math.min(
                    spacing,
                    Math.min(
                            corner.distance(OpenCv.point(corners, i - 1)),
                            corner.distance(OpenCv.point(corners, i - board.across()))));
        }
        int reach = (int) Math.clamp(0.4 * spacing, 2, 15);
        Imgproc.cornerSubPix(
                grey,
                corners,
                new Size(reach, reach),
                new Size(-1, -1),
                new TermCriteria(TermCriteria.COUNT + TermCriteria.EPS, 30, 0.001));
    }
}

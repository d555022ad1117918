package handloom.calibration;

import handloom.geometry.Camera;
import handloom.geometry.Ray;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where a board's corners really are: paper bulges, and printers stretch it a little one way. */
final class BoardShape {
    // Fewer sights of a corner would fit their own noise.
    private static final int FEWEST_SIGHTS = 10;

    private static final double OUTLIER_SIGMAS = 5;

    private final double squareMm;

    // By column and row.
    private final Map<List<Long>, Vec3> corners = new HashMap<>();

    /** Triangulates each corner in the board's own frame, from the views of a solved bundle that stand alone. */
    BoardShape(Board board, Bundle bundle, double noisePx) {
        squareMm = board.squareMm();
        Map<List<Long>, List<Ray>> rays = new HashMap<>();
        for (Bundle.Body body : bundle.bodies()) {
            body.seen().forEach((index, matches) -> {
                Camera inBoard = bundle.cameras()
                        .get(index)
                        .at(bundle.cameras().get(index).cameraFromWorld().times(body.worldFromBody()));
                for (Match match : body.seen().size() == 1 ? matches : List.<Match>of()) {
                    Ray ray = inBoard.ray(match.pixel());
                    if (ray != null
                            && match.errorPx(inBoard.intrinsics(), inBoard.cameraFromWorld())
                                    < OUTLIER_SIGMAS * noisePx) {
                        rays.computeIfAbsent(key(match.point()), _ -> new ArrayList<>())
                                .add(ray);
                    }
                }
            });
        }
        rays.forEach((key, sights) -> {
            // One more ray, along the sheet, holds a corner that was only seen from one side.
            Ray flat = new Ray(new Vec3((key.get(0) - 1) * squareMm, key.get(1) * squareMm, 0), Vec3.X);
            Vec3 corner = sights.size() < FEWEST_SIGHTS
                    ? null
                    : Ray.intersect(
                            Stream.concat(sights.stream(), Stream.of(flat)).toList());
            if (corner != null) {
                corners.put(key, corner);
            }
        });
    }

    Bundle appliedTo(Bundle bundle) {
        return bundle.mapped(match ->
                new Match(corners.getOrDefault(key(match.point()), match.point()), match.pixel(), match.velocity()));
    }

    private List<Long> key(Vec3 point) {
        return List.of(Math.round(point.x() / squareMm), Math.round(point.y() / squareMm));
    }
}

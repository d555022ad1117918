package handloom.inference;

import handloom.geometry.Box;
import handloom.geometry.CropCamera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Ray;
import handloom.geometry.Vec2;
import handloom.hand.Side;
import handloom.image.View;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Our DetNet (MEgATrack, section 3.3), run on a whole frame. Where the paper regresses one circle a hand, it gives each
 * cell of a grid a confidence for the left and the right hand and a circle, which holds for any camera and with
 * bystanders in view; and it adds which way the hand points.
 */
final class DetNetDetector implements HandDetector {
    private static final int CELL = 16;
    private static final int COLUMNS = DetNetFrames.WIDTH / CELL;
    private static final int CELLS = COLUMNS * DetNetFrames.HEIGHT / CELL;

    // Low, because the keypoint network checks every find.
    private static final double MIN_SCORE = 0.1;
    private static final int MAX_FINDS = 3;
    private static final double CLEAR_SIDE = 0.9;

    // From wrist to knuckles, in radii: below this the hand is seen end on, or its direction is in doubt.
    private static final double CLEAR_DIRECTION = 0.5;

    static final Network.Contract CONTRACT = new Network.Contract(
            "a DetNet", List.of(DetNetFrames.WIDTH * DetNetFrames.HEIGHT), List.of(2 * CELLS, 3 * CELLS, 2 * CELLS));

    private final Supplier<Network> network;

    DetNetDetector(Supplier<Network> network) {
        this.network = network;
    }

    @Override
    public int regions(Intrinsics intrinsics) {
        return 1;
    }

    @Override
    public List<Detection> detect(View view, int region) {
        float[][] outputs = network.get().run(inputs -> Network.putGrey(DetNetFrames.shrink(view.raster()), inputs[0]));
        float[] bySide = outputs[0];
        float[] circles = outputs[1];
        double step = DetNetFrames.step(view.raster().width(), view.raster().height());
        List<Integer> cells = IntStream.range(0, CELLS)
                .filter(cell -> bySide[cell] + bySide[CELLS + cell] > MIN_SCORE)
                .boxed()
                .sorted(Comparator.comparingDouble(cell -> -bySide[cell] - bySide[CELLS + cell]))
                .toList();
        List<Box> taken = new ArrayList<>();
        List<Detection> finds = new ArrayList<>();
        for (int cell : cells) {
            double x = circles[cell] * step - 0.5;
            double y = circles[CELLS + cell] * step - 0.5;
            double radius = circles[2 * CELLS + cell] * step;
            Box square = new Box(x - radius, y - radius, x + radius, y + radius);
            CropCamera crop = HandCrops.around(view.camera(), square);
            if (crop != null
                    && finds.size() < MAX_FINDS
                    && taken.stream().allMatch(other -> other.overlap(square) < 0.35)) {
                taken.add(square);
                Vec2 up = new Vec2(outputs[2][cell], outputs[2][CELLS + cell]);
                Ray above = up.norm() > CLEAR_DIRECTION
                        ? view.camera().ray(square.centre().plus(up))
                        : null;
                double score = bySide[cell] + bySide[CELLS + cell];
                finds.add(new Detection(
                        above == null
                                ? crop
                                : CropCamera.aimed(
                                        crop.position(),
                                        crop.forward(),
                                        above.direction().minus(crop.forward()),
                                        crop.halfWidth()),
                        above != null,
                        side(bySide[cell] / score),
                        score));
            }
        }
        return finds;
    }

    private static @Nullable Side side(double leftness) {
        return leftness > CLEAR_SIDE ? Side.LEFT : leftness < 1 - CLEAR_SIDE ? Side.RIGHT : null;
    }
}

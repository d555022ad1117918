package handloom.ui.inspect;

import handloom.evaluation.Coverage;
import handloom.evaluation.Table;
import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.ui.common.CanvasPane;
import handloom.ui.common.HandsInRig;
import handloom.ui.common.Palette;
import handloom.ui.common.Picture;
import handloom.ui.document.SessionViews;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** A {@link Coverage} as a disc with rings of equal angle, the directions of the hands, and a legend. */
final class CoverageCanvas extends CanvasPane {
    private static final int PIXELS = 360;
    private static final int RING_DEGREES = 30;
    private static final double LEGEND_WIDTH = 170;

    /** By count of cameras, in the paper's order; the last is also for any more. */
    private static final List<Color> COLOURS = Stream.of("#000000", "#0072b2", "#009e73", "#f0b020", "#d5401a")
            .map(Color::web)
            .toList();

    private final SessionViews views;
    private final Picture.Texture texture = new Picture.Texture();
    private @Nullable Drawing drawing;

    /** @param rings how many the picture reaches out to */
    record Drawing(List<Camera> cameras, Coverage coverage, int rings, Picture picture) {
        static Drawing of(List<Camera> cameras, Rotation heading, double distanceMm) {
            Coverage coverage = new Coverage(cameras, heading, distanceMm);
            int rings = Math.max(1, (int) Math.ceil(Math.toDegrees(coverage.widestAngle()) / RING_DEGREES));
            double reach = Math.toRadians(rings * (double) RING_DEGREES);
            int[] argb = new int[PIXELS * PIXELS];
            for (int y = 0; y < PIXELS; y++) {
                for (int x = 0; x < PIXELS; x++) {
                    Vec2 place = new Vec2(2 * x + 1 - PIXELS, 2 * y + 1 - PIXELS).times(reach / PIXELS);
                    argb[y * PIXELS + x] = place.norm() > reach
                            ? 0
                            : Palette.argb(COLOURS.get(Math.min(COLOURS.size() - 1, coverage.camerasAt(place))));
                }
            }
            return new Drawing(cameras, coverage, rings, new Picture(PIXELS, PIXELS, argb));
        }
    }

    CoverageCanvas(SessionViews views) {
        this.views = views;
        this.setId("coverageMap");
        setPrefSize(0, 0);
    }

    void show(Drawing next) {
        drawing = next;
        setAccessibleText(IntStream.range(0, classes(next))
                .mapToObj(count -> legend(next, count))
                .collect(Collectors.joining(", ")));
        repaint();
    }

    @Override
    protected void paint(GraphicsContext graphics) {
        Drawing shown = drawing;
        if (shown == null) {
            return;
        }
        double radius = Math.max(10, Math.min(getWidth() - LEGEND_WIDTH, getHeight()) / 2 - 8);
        graphics.translate((getWidth() - LEGEND_WIDTH) / 2, getHeight() / 2);
        graphics.drawImage(texture.of(shown.picture), -radius, -radius, 2 * radius, 2 * radius);
        graphics.setStroke(Color.gray(1, 0.35));
        graphics.strokeLine(-radius, 0, radius, 0);
        graphics.strokeLine(0, -radius, 0, radius);
        graphics.setFill(Color.WHITE);
        for (int ring = 1; ring <= shown.rings; ring++) {
            double size = radius * ring / shown.rings;
            graphics.strokeOval(-size, -size, 2 * size, 2 * size);
            graphics.fillText(ring * RING_DEGREES + "°", 3, 13 - size);
        }
        paintHands(graphics, shown, radius / Math.toRadians(shown.rings * (double) RING_DEGREES));
        graphics.setTextBaseline(VPos.CENTER);
        graphics.setFill(ink(0.65));
        graphics.fillText("Share of all directions", radius + 20, -62);
        for (int count = 0; count < classes(shown); count++) {
            double y = 20.0 * (classes(shown) - count) - 60;
            graphics.setFill(COLOURS.get(count));
            graphics.fillRect(radius + 20, y - 6, 12, 12);
            graphics.setStroke(ink(0.3));
            graphics.strokeRect(radius + 20, y - 6, 12, 12);
            graphics.setFill(ink(0.9));
            graphics.fillText(legend(shown, count), radius + 38, y);
        }
    }

    /** A moving rig carries the map with it. */
    private void paintHands(GraphicsContext graphics, Drawing shown, double pointsPerRadian) {
        HandsInRig now = views.frame().hands().getValue();
        if (now.cameras().isEmpty()) {
            return;
        }
        Rigid mapFromNow = shown.cameras
                .getFirst()
                .cameraFromWorld()
                .inverse()
                .times(now.cameras().getFirst().cameraFromWorld());
        graphics.setStroke(Color.WHITE);
        graphics.setLineWidth(2);
        for (Hand hand : now.hands()) {
            Vec2 point = shown.coverage
                    .place(mapFromNow.apply(hand.keypoints()[Keypoint.PALM.ordinal()]))
                    .times(pointsPerRadian);
            graphics.setFill(Palette.of(hand.side()));
            graphics.fillOval(point.x() - 5, point.y() - 5, 10, 10);
            graphics.strokeOval(point.x() - 5, point.y() - 5, 10, 10);
        }
        graphics.setLineWidth(1);
    }

    private static int classes(Drawing shown) {
        return Math.min(COLOURS.size(), shown.cameras.size() + 1);
    }

    private static String legend(Drawing shown, int count) {
        int most = count == COLOURS.size() - 1 ? shown.cameras.size() : count;
        return count
                + (most > count ? " or more: " : count == 1 ? " camera: " : " cameras: ")
                + Table.percent(IntStream.rangeClosed(count, most)
                        .mapToDouble(shown.coverage::share)
                        .sum());
    }
}

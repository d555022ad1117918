package handloom.ui.inspect;

import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.Skeleton;
import handloom.ui.common.CanvasPane;
import handloom.ui.common.Chart;
import handloom.ui.common.Palette;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;

/** Each joint angle on a bar that runs from its lower limit to its upper one. An angle at a limit stands out. */
final class AngleBars extends CanvasPane {
    private static final List<String> DIGITS = List.of("thumb", "index", "middle", "ring", "pinky");
    private static final List<String> JOINTS = List.of("spread", "base flexion", "middle flexion", "end flexion");
    private static final double ROW = 17;
    private static final double NAME_WIDTH = 50;
    private static final double NUMBER_WIDTH = 36;
    private static final double AT_LIMIT = Math.toRadians(0.5);

    private final Hand hand;

    AngleBars(Hand hand) {
        this.hand = hand;
        setMinHeight((DIGITS.size() + 2) * ROW);
        setPrefWidth(0);
    }

    @Override
    protected void paint(GraphicsContext graphics) {
        double column = (getWidth() - NAME_WIDTH) / JOINTS.size();
        double length = column - NUMBER_WIDTH - 6;
        graphics.setTextBaseline(VPos.CENTER);
        Chart.title(graphics, "Joint angles between their limits", ink(1));
        graphics.setFill(ink(0.65));
        IntStream.range(0, JOINTS.size())
                .forEach(i -> graphics.fillText(JOINTS.get(i), NAME_WIDTH + i * column, 1.5 * ROW));
        IntStream.range(0, DIGITS.size()).forEach(i -> graphics.fillText(DIGITS.get(i), 0, (i + 2.5) * ROW));
        for (int i = 0; i < HandPose.ANGLES; i++) {
            int digit = i / JOINTS.size();
            double x = NAME_WIDTH + i % JOINTS.size() * column;
            double y = (digit + 2.5) * ROW;
            double angle = hand.pose().angles()[i];
            boolean atLimit = Math.min(angle - Skeleton.lower(i), Skeleton.upper(i) - angle) < AT_LIMIT;
            double share = (angle - Skeleton.lower(i)) / (Skeleton.upper(i) - Skeleton.lower(i));
            graphics.setFill(ink(0.18));
            graphics.fillRoundRect(x, y - 2, length, 4, 4, 4);
            graphics.setFill(atLimit ? Palette.DOUBTFUL : Palette.of(hand.side()));
            graphics.fillRect(x + share * length - 1.5, y - 5, 3, 10);
            graphics.setFill(atLimit ? Palette.DOUBTFUL : ink(0.9));
            graphics.fillText(Math.round(Math.toDegrees(angle)) + "°", x + length + 6, y);
        }
    }
}

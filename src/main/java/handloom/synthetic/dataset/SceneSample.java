package handloom.synthetic.dataset;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Circle;
import handloom.geometry.Intrinsics;
import handloom.geometry.Vec2;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;
import handloom.inference.DetNetFrames;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What DetNet learns from: a frame at its input size, and the hands in it. */
public record SceneSample(Image image, List<Label> hands) {
    static final int MAX_HANDS = 10;

    /**
     * One hand, in pixels counted from the frame's top left corner.
     *
     * @param circle the smallest round its keypoints
     * @param up from the wrist to the middle knuckle, in radii
     * @param certain false where finding it is neither right nor wrong, as for a hand half out of the frame
     */
    public record Label(Circle circle, Vec2 up, Side side, boolean certain) {
        private static final int FEWEST_INSIDE = 15;

        /** From its 21 keypoints, of which those outside {@code bounds} do not show. */
        static Label of(List<Vec2> keypoints, Box bounds, Side side, boolean trusted) {
            Circle circle = Circle.around(keypoints);
            Vec2 up = keypoints.get(Keypoint.MIDDLE_MCP.ordinal()).minus(keypoints.getFirst());
            boolean shows = keypoints.stream().filter(bounds::contains).count() >= FEWEST_INSIDE;
            return new Label(circle, up.times(1 / circle.radius()), side, trusted && shows);
        }

        /** None where the lens cannot see all of the hand. */
        static Optional<Label> of(Hand hand, Camera camera, boolean trusted) {
            Intrinsics lens = camera.intrinsics();
            double scale = 1 / DetNetFrames.step(lens.width(), lens.height());
            List<Vec2> points = Arrays.stream(hand.keypoints(), 0, Keypoint.ESTIMATED)
                    .map(camera::project)
                    .filter(Objects::nonNull)
                    .map(pixel -> pixel.plus(new Vec2(0.5, 0.5)).times(scale))
                    .toList();
            return points.size() < Keypoint.ESTIMATED
                    ? Optional.empty()
                    : Optional.of(of(
                            points, new Box(0, 0, lens.width() * scale, lens.height() * scale), hand.side(), trusted));
        }
    }
}

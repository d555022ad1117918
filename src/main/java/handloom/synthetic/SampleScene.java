package handloom.synthetic;

import handloom.geometry.Camera;
import handloom.geometry.Rigid;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.image.Image;
import java.util.List;
import java.util.SplittableRandom;

/** What a {@link Headset} sees of two moving hands. Safe for several threads. */
public final class SampleScene {
    public static final int FRAMES_PER_SECOND = 30;

    private static final Lighting LIGHTING = new Lighting(
            0.42, new Vec3(0, -0.45, -0.2), List.of(new Vec3(-0.25, -0.4, -0.4), new Vec3(0.2, 0, -0.12)), 0.25, 0.07);

    private final List<Camera> cameras = Headset.cameras();
    private final SampleMotion motion = new SampleMotion();
    private final List<Picture> backdrops;
    private final boolean withHands;

    public SampleScene(Surroundings surroundings, boolean withHands) {
        this.withHands = withHands;
        backdrops = cameras.parallelStream()
                .map(camera -> surroundings.seenBy(camera, 2))
                .toList();
    }

    /** In the frame of the first, as a Kalibr chain has them. */
    public List<Camera> cameras() {
        Rigid headFromFirst = cameras.getFirst().cameraFromWorld().inverse();
        return cameras.stream()
                .map(camera -> camera.at(camera.cameraFromWorld().times(headFromFirst)))
                .toList();
    }

    /** The true hands, in the world of {@link #cameras}. */
    public List<Hand> hands(int frame) {
        Rigid firstFromHead = cameras.getFirst().cameraFromWorld();
        return figures(frame).stream()
                .map(Figure::hand)
                .map(hand -> hand.moved(firstFromHead))
                .toList();
    }

    public Image image(int frame, int camera, FigurePainter painter) {
        Picture picture = backdrops.get(camera).copy();
        painter.paint(picture, cameras.get(camera), figures(frame), LIGHTING);
        picture.soften(0.07);
        // The grain stands still, like a sensor's fixed pattern, which keeps the videos small.
        return picture.expose(1, 0.005, new SplittableRandom(camera));
    }

    private List<Figure> figures(int frame) {
        return withHands ? motion.at((double) frame / FRAMES_PER_SECOND) : List.of();
    }
}

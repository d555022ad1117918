package handloom.synthetic;

import handloom.evaluation.Sequence;
import handloom.formats.Keypoints3d;
import handloom.geometry.Camera;
import handloom.geometry.Rig;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandFlesh;
import handloom.hand.HandMesh;
import handloom.hand.HandOutline;
import handloom.image.Image;
import handloom.recording.Recording;
import handloom.session.Edit;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A performance rendered through its own lenses, in a room that stays fixed to the head. Pictures are kept. */
public final class Replay implements Recording {
    private static final int FRAMES_PER_SECOND = 30;
    private static final int FOREARM_MM = 260;
    private static final double MESH_STEP_MM = 2.4;
    private static final Lighting LIGHTING =
            new Lighting(0.45, new Vec3(0, -0.4, -0.2), List.of(new Vec3(0.25, -0.35, -0.4)), 0.25, 0.06);
    private static final Skin SKIN = new Skin(0.62, 1.1, 1.1, 0.75, 1.3, 11);
    private static final Sleeve SLEEVE = new Sleeve(110, 450, 6, 0.3, 0.08);

    private final HandMesh mesh = new HandMesh(HandFlesh.GENERIC, FOREARM_MM, MESH_STEP_MM);
    private final Performance performance;
    private final List<List<Image>> images;

    private Replay(Performance performance) {
        this.performance = performance;
        Room room = new Room();
        images = performance.cameras().parallelStream()
                .map(camera -> film(camera, room.seenBy(camera, 1)))
                .toList();
    }

    /** Renders a performance, with the hands that were drawn as its truth. */
    public static Sequence of(Performance performance) {
        Keypoints3d truth = new Keypoints3d();
        for (int frame = 0; frame < performance.frames().size(); frame++) {
            for (Hand hand : performance.frames().get(frame)) {
                truth.put(frame, hand);
            }
        }
        return new Sequence(
                performance.name(),
                false,
                new Replay(performance),
                truth,
                performance.frames().getFirst().stream()
                        .map(hand -> firstBox(hand, performance.cameras()))
                        .toList());
    }

    /** The box that a person would draw, in the view that has the hand nearest to its middle. */
    private static Edit.DrawnBox firstBox(Hand hand, List<Camera> cameras) {
        Vec3 centre = Vec3.mean(hand.keypoints());
        return IntStream.range(0, cameras.size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        i -> cameras.get(i).cameraFromWorld().apply(centre).angle(Vec3.Z)))
                .flatMap(i -> Stream.ofNullable(HandOutline.box(hand, cameras.get(i)))
                        .map(box -> new Edit.DrawnBox(0, i, hand.side(), box)))
                .findFirst()
                .orElseThrow();
    }

    private List<Image> film(Camera camera, Picture backdrop) {
        FigurePainter painter = new FigurePainter();
        SplittableRandom grain = new SplittableRandom(camera.name().hashCode());
        return performance.frames().stream()
                .map(hands -> {
                    Picture picture = backdrop.copy();
                    painter.paint(
                            picture,
                            camera,
                            hands.stream()
                                    .map(hand -> new Figure(hand, Rotation.IDENTITY, mesh, SKIN, SLEEVE))
                                    .toList(),
                            LIGHTING);
                    picture.soften(0.1);
                    return picture.expose(1, 0.01, grain);
                })
                .toList();
    }

    @Override
    public Rig rig() {
        return Rig.fixed(performance.cameras());
    }

    @Override
    public int frameCount() {
        return performance.frames().size();
    }

    @Override
    public double framesPerSecond() {
        return FRAMES_PER_SECOND;
    }

    @Override
    public Image raster(int frame, int camera) {
        return images.get(camera).get(frame);
    }

    @Override
    public void close() {}
}

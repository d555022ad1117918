package handloom.calibration;

import handloom.geometry.Box;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.image.Image;
import handloom.recording.VideoWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Made-up rigs looking at boards: as corner positions, and as pictures. */
public final class BoardScenes {
    public static final Intrinsics PLAIN = new Intrinsics(480, 360, 420, 420, 243, 177, BrownLens.IDEAL);
    public static final List<Camera> PAIR = List.of(
            facing("a", PLAIN, new Vec3(0, 0, -420), Vec3.ZERO), facing("b", PLAIN, new Vec3(150, 0, -420), Vec3.ZERO));

    private static final int TEXELS_PER_MM = 4;

    private BoardScenes() {}

    public static Camera facing(String name, Intrinsics intrinsics, Vec3 position, Vec3 target) {
        return new Camera(
                name, intrinsics, new Rigid(Rotation.looking(target.minus(position), Vec3.Y), position).inverse());
    }

    public static Vec3 vector(Random random, double size) {
        return new Vec3(random.nextDouble(-1, 1), random.nextDouble(-1, 1), random.nextDouble(-1, 1)).times(size);
    }

    static Vec2 noise(Random random, double sizePx) {
        return new Vec2(random.nextGaussian(), random.nextGaussian()).times(sizePx);
    }

    /** The board's middle at a place, turned by a Rodrigues vector. */
    static Rigid held(Board board, Vec3 place, Vec3 turn) {
        return new Rigid(Rotation.ofVector(turn), place)
                .times(new Rigid(
                        Rotation.IDENTITY, board.corner(board.corners() - 1).times(-0.5)));
    }

    /** Nothing unless the whole board is in the picture. */
    static Sighting sight(Camera camera, Board board, Rigid worldFromBoard, Supplier<Vec2> noise) {
        Map<Integer, Match> points = new TreeMap<>();
        for (int id = 0; id < board.corners(); id++) {
            Vec3 point = worldFromBoard.apply(board.corner(id));
            if (!camera.sees(point)) {
                return Sighting.NONE;
            }
            points.put(id, new Match(board.corner(id), camera.project(point).plus(noise.get())));
        }
        return new Sighting(points);
    }

    /** The printed sheet through an ideal pinhole. */
    static Image picture(Camera camera, Board board, Rigid worldFromBoard, boolean inverted) {
        List<Box> ink = new BoardSheet(board).ink();
        Vec2 origin = new Vec2(ink.getFirst().x1(), ink.getFirst().y1());
        int side = 300 * TEXELS_PER_MM;
        BitSet black = new BitSet();
        for (Box box : ink) {
            for (long y = Math.round(box.y0() * TEXELS_PER_MM); y < Math.round(box.y1() * TEXELS_PER_MM); y++) {
                black.set((int) (y * side + Math.round(box.x0() * TEXELS_PER_MM)), (int)
                        (y * side + Math.round(box.x1() * TEXELS_PER_MM)));
            }
        }
        Intrinsics k = camera.intrinsics();
        Rigid boardFromCamera = camera.cameraFromWorld().times(worldFromBoard).inverse();
        Vec3 eye = boardFromCamera.translation();
        Image image = Image.blank(k.width(), k.height(), 1);
        for (int y = 0; y < k.height(); y++) {
            for (int x = 0; x < k.width(); x++) {
                int dark = 0;
                for (int sample = 0; sample < 8; sample++) {
                    Vec3 ray = boardFromCamera
                            .rotation()
                            .apply(new Vec3(
                                    (x + (sample - 3.5) / 8 - k.cx()) / k.fx(),
                                    (y + (sample * 3 % 8 - 3.5) / 8 - k.cy()) / k.fy(),
                                    1));
                    double u = (origin.x() + eye.x() - ray.x() * eye.z() / ray.z()) * TEXELS_PER_MM;
                    double v = (origin.y() + eye.y() - ray.y() * eye.z() / ray.z()) * TEXELS_PER_MM;
                    dark += u >= 0 && v >= 0 && u < side && v < side && black.get(((int) v) * side + (int) u) ? 1 : 0;
                }
                image.pixels()[y * k.width() + x] = (byte) (30 + 24 * (inverted ? dark : 8 - dark));
            }
        }
        return image;
    }

    /** Videos of {@link #PAIR} with no calibration, in which each of twelve places of the board lasts some frames. */
    public static Path film(Board board, Path folder, int framesEach) throws IOException {
        Files.createDirectories(folder);
        for (Camera camera : PAIR) {
            try (VideoWriter video = new VideoWriter(
                    folder.resolve(camera.name() + ".mp4"), PLAIN.width(), PLAIN.height(), 2 * framesEach, 10)) {
                for (int place = 0; place < 12; place++) {
                    Vec3 turn = new Vec3(
                            0.5 * Math.cos(2.4 * place), 0.5 * Math.sin(2.4 * place) - 0.15, 0.1 * (place % 3 - 1));
                    Image image = picture(
                            camera,
                            board,
                            held(board, new Vec3(60 * (place % 3 - 1), 40 * Math.cos(place), 0), turn),
                            false);
                    for (int frame = 0; frame < framesEach; frame++) {
                        video.write(image);
                    }
                }
            }
        }
        return folder;
    }

    /** The largest angle, in degrees, by which two rigs differ in the rotation between two of their cameras. */
    public static double worstTurn(List<Camera> solved, List<Camera> truth) {
        return overPairs(
                solved.size(),
                (a, b) -> Math.toDegrees(between(solved, a, b)
                        .times(between(truth, a, b).inverse())
                        .vector()
                        .norm()));
    }

    /** The largest share by which two rigs differ in a distance between cameras. */
    public static double worstStretch(List<Camera> solved, List<Camera> truth) {
        return overPairs(
                solved.size(),
                (a, b) -> Math.abs(solved.get(a)
                                        .position()
                                        .distance(solved.get(b).position())
                                / truth.get(a).position().distance(truth.get(b).position())
                        - 1));
    }

    private static Rotation between(List<Camera> cameras, int a, int b) {
        return cameras.get(a)
                .cameraFromWorld()
                .rotation()
                .times(cameras.get(b).cameraFromWorld().rotation().inverse());
    }

    private static double overPairs(int count, java.util.function.ToDoubleBiFunction<Integer, Integer> measure) {
        return IntStream.range(0, count)
                .boxed()
                .flatMapToDouble(a -> IntStream.range(0, a).mapToDouble(b -> measure.applyAsDouble(a, b)))
                .max()
                .orElseThrow();
    }
}

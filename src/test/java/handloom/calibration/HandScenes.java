package handloom.calibration;

import handloom.formats.Keypoints2d;
import handloom.formats.Keypoints3d;
import handloom.formats.rigs.Calibrations;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandPose;
import handloom.hand.HandShape;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.image.Image;
import handloom.recording.VideoWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A made-up right hand that waves and never repeats itself, and what cameras and a sensor make of it. */
public final class HandScenes {
    public static final double CAMERA_RATE = 30;
    public static final int FRAMES = 60;

    /** The sensor's own frame is the world's. */
    public static final List<Camera> CAMERAS = List.of(
            BoardScenes.facing("a", BoardScenes.PLAIN, new Vec3(-150, 80, -550), new Vec3(0, 80, 0)),
            BoardScenes.facing(
                    "b",
                    new Intrinsics(480, 360, 300, 300, 240, 180, new KannalaBrandtLens(0.02, -0.01, 0, 0)),
                    new Vec3(300, 0, -400),
                    new Vec3(0, 80, 0)));

    private HandScenes() {}

    public static Hand hand(double seconds) {
        double t = seconds + 0.1 * seconds * seconds;
        double[] angles = IntStream.range(0, HandPose.ANGLES)
                .mapToDouble(i -> Skeleton.clamp(
                        i, Skeleton.relaxed(i) + (i % 4 == 0 ? 0 : 0.3 * Math.sin((1 + 0.1 * i) * t + i))))
                .toArray();
        return new Hand(
                Side.RIGHT,
                HandShape.GENERIC.withScale(1.1),
                new HandPose(
                        new Rigid(
                                Rotation.ofVector(
                                        new Vec3(0.4 * Math.sin(1.3 * t), 0.5 * Math.sin(2.1 * t), 0.3 * Math.cos(t))),
                                new Vec3(90 * Math.sin(2.9 * t), 40 * Math.cos(1.7 * t), 80 * Math.sin(3.7 * t))),
                        angles));
    }

    /** Five seconds at 50 a second, whose clock is {@code offset} ahead of the cameras'. */
    public static Keypoints3d sensor(double offset, double mmPerUnit) {
        Keypoints3d table = new Keypoints3d();
        for (int sample = 0; sample < 250; sample++) {
            Vec3[] points = hand(sample / 50.0 - offset).keypoints();
            for (Keypoint keypoint : Keypoint.values()) {
                table.put(sample, Side.RIGHT, keypoint, points[keypoint.ordinal()].times(1 / mmPerUnit));
            }
        }
        return table;
    }

    public static Vec2 tip(int frame, int camera, Keypoint tip) {
        return CAMERAS.get(camera).project(hand(frame / CAMERA_RATE).keypoints()[tip.ordinal()]);
    }

    /** The fingertips of every sixth frame. */
    public static List<Keypoints2d.Point> clicks(Random random, double noisePx) {
        List<Keypoints2d.Point> clicks = new ArrayList<>();
        for (int frame = 0; frame < FRAMES; frame += 6) {
            for (int camera = 0; camera < CAMERAS.size(); camera++) {
                for (Keypoint tip : Fingertips.ALL) {
                    clicks.add(new Keypoints2d.Point(
                            frame,
                            camera,
                            Side.RIGHT,
                            tip,
                            tip(frame, camera, tip).plus(BoardScenes.noise(random, noisePx))));
                }
            }
        }
        return clicks;
    }

    /** Blank videos, with the cameras' lenses and no poses. */
    public static Path film(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Camera camera : CAMERAS) {
            try (VideoWriter video =
                    new VideoWriter(folder.resolve(camera.name() + ".mp4"), 480, 360, CAMERA_RATE, 30)) {
                for (int frame = 0; frame < FRAMES; frame++) {
                    video.write(Image.blank(480, 360, 1));
                }
            }
        }
        Calibrations.write(
                Rig.fixed(CAMERAS.stream()
                        .map(camera -> camera.at(Rigid.IDENTITY))
                        .toList()),
                folder.resolve("lenses.toml"));
        return folder;
    }
}

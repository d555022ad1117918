package handloom.formats.labels;

import handloom.formats.layouts.Mhp;
import handloom.formats.rigs.Anipose;
import handloom.formats.rigs.Calibrations;
import handloom.formats.rigs.Pickles;
import handloom.formats.text.Names;
import handloom.formats.text.Numbers;
import handloom.geometry.Box;
import handloom.geometry.BrownLens;
import handloom.geometry.Camera;
import handloom.geometry.FishEye62Lens;
import handloom.geometry.Intrinsics;
import handloom.geometry.Rig;
import handloom.geometry.Rigid;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.image.Image;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The layout of the multiview hand pose data set. It has one hand to a sequence, so the right hand goes into {@code
 * data_1} and the left into {@code data_2}; and fixed cameras, so a moving rig's first camera becomes the world.
 */
final class MhpExport {
    private static final double PAPER_MARGIN_PX = 30;

    /** The released boxes have a margin of 20 pixels at a depth of 390 mm, and it grows with depth. */
    private static final double MARGIN_PX_PER_MM = 20.0 / 390;

    private final Selection selection;
    private final Path out;
    private final Map<Integer, Undistortion> undistortions = new HashMap<>();
    private final Set<String> sequences = new HashSet<>();

    private record Undistortion(Intrinsics of, PixelMap map) {}

    private MhpExport(Selection selection, Path out) {
        this.selection = selection;
        this.out = out;
    }

    static void write(Selection selection, Path out) throws IOException {
        MhpExport export = new MhpExport(selection, out);
        Set<Integer> validation = selection.validation(selection.options.split());
        StringBuilder train = new StringBuilder();
        StringBuilder test = new StringBuilder();
        selection.eachFrame(moment -> {
            for (Labels.Hand3d hand :
                    selection.rig.at(moment.frame()).isEmpty() ? List.<Labels.Hand3d>of() : moment.hands()) {
                String sequence = hand.side() == Side.RIGHT ? "data_1" : "data_2";
                export.sample(sequence, moment, hand);
                (validation.contains(moment.frame()) ? test : train).append(sequence + "/" + moment.frame() + "\n");
            }
        });
        if (!validation.isEmpty()) {
            Files.writeString(out.resolve("train.txt"), train);
            Files.writeString(out.resolve("test.txt"), test);
        }
    }

    private void sample(String sequence, Selection.Moment moment, Labels.Hand3d hand) throws IOException {
        if (sequences.add(sequence)) {
            calibration(out.resolve("calibrations").resolve(sequence));
            if (hand.side() == Side.LEFT) {
                writeText("annotated_frames/" + sequence + "/" + Mhp.LEFT_HAND, "This sequence shows a left hand.\n");
            }
        }
        Map<String, Vec3> joints = new LinkedHashMap<>();
        for (Map.Entry<String, Keypoint> joint : Mhp.JOINTS.entrySet()) {
            Vec3 point = hand.points().get(joint.getValue());
            if (point != null) {
                joints.put(joint.getKey(), point);
            }
        }
        Rigid fixedFromWorld = fixedFromWorld(selection.rig.at(moment.frame()));
        StringBuilder text = new StringBuilder();
        joints.forEach((name, point) -> text.append(line(name, fixedFromWorld.apply(point), 3)));
        palmNormal(hand)
                .ifPresent(normal -> text.append(
                        line(Mhp.PALM_NORMAL, fixedFromWorld.rotation().apply(normal), 6)));
        String prefix = sequence + "/" + moment.frame();
        writeText("annotated_frames/" + prefix + "_joints.txt", text);
        for (Picture picture : selection.pictures(moment)) {
            int number = number(picture.index());
            selection.writeImage(
                    image(picture), out.resolve("annotated_frames/" + prefix + "_webcam_" + number + ".jpg"));
            if (picture.marks().stream().anyMatch(mark -> mark.side() == hand.side())) {
                view(joints, exported(picture.camera()), prefix, number);
            }
        }
    }

    private void view(Map<String, Vec3> joints, Camera camera, String prefix, int number) throws IOException {
        StringBuilder text = new StringBuilder();
        List<Vec2> pixels = new ArrayList<>();
        for (Map.Entry<String, Vec3> joint : joints.entrySet()) {
            Vec2 pixel = camera.project(joint.getValue());
            if (pixel == null) {
                return;
            }
            pixels.add(pixel);
            text.append(joint.getKey() + " " + Numbers.fixed(pixel.x(), 4) + " " + Numbers.fixed(pixel.y(), 4) + "\n");
        }
        if (joints.values().stream().noneMatch(camera::sees)) {
            return;
        }
        double depthMm = joints.values().stream()
                .mapToDouble(point -> camera.cameraFromWorld().apply(point).z())
                .average()
                .orElseThrow();
        double margin = selection.options.fixedMargin() ? PAPER_MARGIN_PX : MARGIN_PX_PER_MM * Math.max(0, depthMm);
        Box box = Box.around(pixels);
        writeText("projections_2d/" + prefix + "_jointsCam_" + number + ".txt", text);
        writeText(
                "bounding_boxes/" + prefix + "_bbox_" + number + ".txt",
                "TOP " + (int) (box.y0() - margin) + "\nLEFT " + (int) (box.x0() - margin) + "\nBOTTOM "
                        + (int) (box.y1() + margin) + "\nRIGHT " + (int) (box.x1() + margin) + "\n");
    }

    private void calibration(Path folder) throws IOException {
        Rigid worldFromFixed = fixedFromWorld(selection.rig.cameras()).inverse();
        List<Camera> cameras = new ArrayList<>();
        for (int index : selection.cameras) {
            Camera camera = exported(selection.rig.cameras().get(index));
            Rigid pose = camera.cameraFromWorld().times(worldFromFixed);
            String name = "webcam_" + number(index);
            Pickles.write(
                    pose.rotation().vector(),
                    Selection.withFolder(folder.resolve(name).resolve("rvec.pkl")));
            Pickles.write(pose.translation(), folder.resolve(name).resolve("tvec.pkl"));
            cameras.add(new Camera(name, camera.intrinsics(), pose));
        }
        // The data set leaves its lenses to the reader; ours are written beside the poses.
        if (Anipose.canHold(cameras)) {
            Calibrations.write(Rig.fixed(cameras), folder.resolve("calibration.toml"));
        } else if (cameras.stream().noneMatch(camera -> camera.intrinsics().lens() instanceof FishEye62Lens)) {
            Calibrations.write(Rig.fixed(cameras), folder.resolve("camchain.yaml"));
        } else {
            Files.writeString(folder.resolve(Mhp.OTHER_LENSES), "These cameras have FishEye62 lenses.\n");
        }
    }

    private int number(int index) {
        boolean numbered = selection.rig.cameras().stream()
                .allMatch(camera -> camera.name().matches("webcam_[1-9]\\d?"));
        return numbered
                ? (int) Names.lastNumber(selection.rig.cameras().get(index).name())
                : index + 1;
    }

    private Rigid fixedFromWorld(List<Camera> cameras) {
        return selection.rig.motion().isEmpty()
                ? Rigid.IDENTITY
                : cameras.getFirst().cameraFromWorld();
    }

    private Camera exported(Camera camera) {
        Intrinsics k = camera.intrinsics();
        return selection.options.undistort()
                ? new Camera(
                        camera.name(),
                        new Intrinsics(k.width(), k.height(), k.fx(), k.fy(), k.cx(), k.cy(), BrownLens.IDEAL),
                        camera.cameraFromWorld())
                : camera;
    }

    private Image image(Picture picture) {
        if (!selection.options.undistort()) {
            return selection.image(picture);
        }
        Intrinsics k = picture.camera().intrinsics();
        Undistortion undistortion = undistortions.get(picture.index());
        if (undistortion == null || !undistortion.of().equals(k)) {
            undistortion = new Undistortion(
                    k,
                    new PixelMap(
                            k.width(),
                            k.height(),
                            pixel -> k.project(
                                    new Vec3((pixel.x() - k.cx()) / k.fx(), (pixel.y() - k.cy()) / k.fy(), 1))));
            undistortions.put(picture.index(), undistortion);
        }
        return undistortion.map().apply(selection.image(picture));
    }

    /** Out of the palm. */
    private static Optional<Vec3> palmNormal(Labels.Hand3d hand) {
        Vec3 base = hand.points().getOrDefault(Keypoint.WRIST, hand.points().get(Keypoint.THUMB_CMC));
        Vec3 index = hand.points().get(Keypoint.INDEX_MCP);
        Vec3 pinky = hand.points().get(Keypoint.PINKY_MCP);
        return hand.palmNormal() != null || base == null || index == null || pinky == null
                ? Optional.ofNullable(hand.palmNormal())
                : Optional.of(index.minus(base)
                        .cross(pinky.minus(base))
                        .unit()
                        .times(hand.side().mirror()));
    }

    private static String line(String name, Vec3 point, int decimals) {
        return name + " " + Numbers.fixed(point.x(), decimals) + " " + Numbers.fixed(point.y(), decimals) + " "
                + Numbers.fixed(point.z(), decimals) + "\n";
    }

    private void writeText(String name, CharSequence text) throws IOException {
        Files.writeString(Selection.withFolder(out.resolve(name)), text);
    }
}

package handloom.formats.layouts;

import handloom.formats.Keypoints3d;
import handloom.formats.rigs.CameraFields;
import handloom.formats.text.Documents;
import handloom.formats.text.Names;
import handloom.formats.text.Node;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.HandPose;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The landmarks that a UmeTrack label file implies, from its hand model and joint angles. */
public final class UmeTrackLabels {
    private static final int JOINTS = 22;
    private static final int LANDMARKS = 21;
    private static final int FRAMES = 17;
    private static final int INFLUENCES = 3;

    /** Five tips, the wrist, two thumb joints, three joints a finger, the palm. */
    private static final List<Keypoint> ORDER = Stream.of(
                    IntStream.range(0, 5).map(digit -> Keypoint.of(digit, 3)),
                    IntStream.of(0, Keypoint.of(0, 1), Keypoint.of(0, 2)),
                    IntStream.range(0, 12).map(i -> Keypoint.of(1 + i / 3, i % 3)),
                    IntStream.of(Keypoint.PALM.ordinal()))
            .flatMap(ordinals -> ordinals.mapToObj(ordinal -> Keypoint.values()[ordinal]))
            .toList();

    private final List<Vec3> axes;
    private final List<Vec3> pivots;
    private final List<Vec3> landmarks;
    private final double[] weights;
    private final double[] bones;

    private UmeTrackLabels(Node model) {
        axes = vectors(model.get("joint_rotation_axes"), JOINTS);
        pivots = vectors(model.get("joint_rest_positions"), JOINTS);
        landmarks = vectors(model.get("landmark_rest_positions"), LANDMARKS);
        weights = model.get("landmark_rest_bone_weights").numbers(INFLUENCES * LANDMARKS);
        bones = model.get("landmark_rest_bone_indices").numbers(INFLUENCES * LANDMARKS);
        if (Arrays.stream(bones).anyMatch(bone -> bone < 0 || bone >= FRAMES)) {
            throw model.get("landmark_rest_bone_indices").problem("names a bone that is not there");
        }
    }

    /** The label file of a video: the JSON of the same name. */
    static Optional<Path> beside(Path video) {
        return Stream.of(".json", ".JSON")
                .map(ending -> video.resolveSibling(Names.stem(video) + ending))
                .filter(Files::isRegularFile)
                .findFirst();
    }

    /** From a label file, or from the one beside a video. */
    public static Optional<Keypoints3d> of(Path path) {
        Optional<Path> file = Names.ending(path).equals("json")
                ? Optional.of(path)
                : Media.isVideo(path) ? beside(path) : Optional.empty();
        return file.map(Documents::json).map(UmeTrackLabels::read);
    }

    private static Keypoints3d read(Node root) {
        Keypoints3d truth = new Keypoints3d();
        if (root.has("landmarks_world_mm")) {
            for (Side side : Side.values()) {
                put(truth, 0, side, vectors(root.get("landmarks_world_mm").item(side.ordinal()), LANDMARKS));
            }
            return truth;
        }
        UmeTrackLabels model = new UmeTrackLabels(root.get("hand_model"));
        List<Node> confidences = root.get("hand_confidences").items();
        for (int frame = 0; frame < confidences.size(); frame++) {
            for (Side side : Side.values()) {
                int hand = side.ordinal();
                if (confidences.get(frame).item(hand).number() > 0) {
                    Rigid worldFromWrist = CameraFields.rigid(
                            root.get("wrist_transforms").item(frame).item(hand));
                    // The model is a left hand.
                    put(
                            truth,
                            frame,
                            side,
                            model
                                    .pose(root.get("joint_angles")
                                            .item(frame)
                                            .item(hand)
                                            .numbers(JOINTS))
                                    .stream()
                                    .map(point -> worldFromWrist.apply(
                                            new Vec3(-side.mirror() * point.x(), point.y(), point.z())))
                                    .toList());
                }
            }
        }
        return truth;
    }

    private static void put(Keypoints3d truth, int frame, Side side, List<Vec3> landmarks) {
        for (int i = 0; i < LANDMARKS; i++) {
            truth.put(frame, side, ORDER.get(i), landmarks.get(i));
        }
    }

    /** In the wrist's frame. Skinning frames are the root, the wrist, then each digit after its second, third and fourth joint. */
    private List<Vec3> pose(double[] angles) {
        List<Rigid> frames = new ArrayList<>(List.of(Rigid.IDENTITY, Rigid.IDENTITY));
        Rigid chain = Rigid.IDENTITY;
        for (int joint = 0; joint < HandPose.ANGLES; joint++) {
            Rotation turn = Rotation.ofVector(axes.get(joint).times(angles[joint]));
            Rigid step = new Rigid(turn, pivots.get(joint).minus(turn.apply(pivots.get(joint))));
            chain = joint % 4 == 0 ? step : chain.times(step);
            if (joint % 4 > 0) {
                frames.add(chain);
            }
        }
        return IntStream.range(0, LANDMARKS)
                .mapToObj(i -> IntStream.range(INFLUENCES * i, INFLUENCES * (i + 1))
                        .mapToObj(slot -> frames.get((int) bones[slot])
                                .apply(landmarks.get(i))
                                .times(weights[slot]))
                        .reduce(Vec3.ZERO, Vec3::plus))
                .toList();
    }

    private static List<Vec3> vectors(Node node, int count) {
        double[] all = node.numbers(3 * count);
        return IntStream.range(0, count)
                .mapToObj(i -> new Vec3(all[3 * i], all[3 * i + 1], all[3 * i + 2]))
                .toList();
    }
}

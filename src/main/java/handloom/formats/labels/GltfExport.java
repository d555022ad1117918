package handloom.formats.labels;

import handloom.BadInputException;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.HandMesh;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import handloom.hand.Skeleton;
import handloom.hand.Surface;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The skinned hands and their motion as glTF, in metres. A hand is scaled to nothing where it is not tracked. */
final class GltfExport {
    private static final double METRES_PER_MM = 0.001;
    private static final int INFLUENCES = 4;

    private final GltfFile gltf = new GltfFile();
    private final ArrayNode scene = gltf.list("scenes").addObject().putArray("nodes");
    private final ObjectNode animation = gltf.list("animations").addObject().put("name", "hands");

    private record Key(float seconds, @Nullable Hand hand) {}

    private GltfExport() {
        ObjectNode skin = gltf.list("materials").addObject().put("name", "skin").putObject("pbrMetallicRoughness");
        skin.put("metallicFactor", 0)
                .put("roughnessFactor", 0.6)
                .putArray("baseColorFactor")
                .add(0.6)
                .add(0.38)
                .add(0.28)
                .add(1);
    }

    static void write(Selection selection, Path file) throws IOException {
        List<Integer> frames = new ArrayList<>();
        Map<Side, List<Key>> keys = new EnumMap<>(Side.class);
        double rate = selection.recording.framesPerSecond();
        selection.eachFrame(moment -> {
            int previous = frames.isEmpty() ? moment.frame() : frames.getLast();
            frames.add(moment.frame());
            for (Side side : Side.values()) {
                List<Key> lane = keys.computeIfAbsent(side, _ -> new ArrayList<>());
                if (moment.frame() - previous > selection.options.stride()) {
                    lane.add(new Key((float) ((previous + 1 - frames.getFirst()) / rate), null));
                }
                Hand hand = moment.hands().stream()
                        .filter(it -> it.side() == side)
                        .findFirst()
                        .map(Labels.Hand3d::pose)
                        .orElse(null);
                lane.add(new Key((float) ((moment.frame() - frames.getFirst()) / rate), hand));
            }
        });
        GltfExport export = new GltfExport();
        keys.values()
                .forEach(lane -> lane.stream()
                        .map(Key::hand)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .ifPresent(first -> export.add(first, lane)));
        if (export.scene.isEmpty()) {
            throw new BadInputException("there is nothing to export: no hand is tracked in these frames");
        }
        export.gltf.write(file);
    }

    private void add(Hand first, List<Key> keys) {
        Hand bound = first.with(HandMesh.bindPose());
        Rigid[] bind = bones(bound);
        Rigid[] resting = local(bones(first));
        ArrayNode nodes = gltf.list("nodes");
        int base = nodes.size();
        ObjectNode skin = gltf.list("skins").addObject().put("skeleton", base);
        FloatBuffer inverseBind = FloatBuffer.allocate(16 * Skeleton.BONES);
        for (int bone = 0; bone < Skeleton.BONES; bone++) {
            Keypoint joint = Keypoint.values()[bone == 0 ? 0 : Keypoint.of((bone - 1) / 3, (bone - 1) % 3)];
            ObjectNode node = nodes.addObject().put("name", first.side().label() + "_" + joint.label());
            Vec3 place = resting[bone].translation();
            Rotation turn = resting[bone].rotation();
            node.putArray("translation").add(place.x()).add(place.y()).add(place.z());
            node.putArray("rotation").add(turn.x()).add(turn.y()).add(turn.z()).add(turn.w());
            if (bone > 0) {
                nodes.get(base + Skeleton.parentBone(bone))
                        .withArrayProperty("children")
                        .add(base + bone);
            }
            skin.withArrayProperty("joints").add(base + bone);
            Rigid boneFromBind = bind[bone].inverse();
            Stream.of(Vec3.X, Vec3.Y, Vec3.Z)
                    .forEach(axis -> put(inverseBind, boneFromBind.rotation().apply(axis))
                            .put(0));
            put(inverseBind, boneFromBind.translation()).put(1);
        }
        skin.put("inverseBindMatrices", gltf.floats(inverseBind.array(), 16, GltfFile.OTHER));
        mesh(bound);
        int index = gltf.list("skins").size() - 1;
        nodes.addObject()
                .put("name", Mark.className(first.side()))
                .put("mesh", index)
                .put("skin", index);
        scene.add(base).add(nodes.size() - 1);
        animate(base, first, keys);
    }

    private void mesh(Hand bound) {
        Surface surface = HandMesh.generic().pose(bound);
        FloatBuffer positions = FloatBuffer.allocate(3 * surface.vertices());
        byte[] joints = new byte[INFLUENCES * surface.vertices()];
        float[] weights = new float[joints.length];
        for (int vertex = 0; vertex < surface.vertices(); vertex++) {
            put(positions, surface.position(vertex).times(METRES_PER_MM));
            double[] byBone = HandMesh.generic().boneWeights(vertex);
            List<Integer> strongest = IntStream.range(0, Skeleton.BONES)
                    .filter(bone -> byBone[bone] > 1e-4)
                    .boxed()
                    .sorted(Comparator.comparingDouble(bone -> -byBone[bone]))
                    .limit(INFLUENCES)
                    .toList();
            double total = strongest.stream().mapToDouble(bone -> byBone[bone]).sum();
            for (int slot = 0; slot < strongest.size(); slot++) {
                joints[INFLUENCES * vertex + slot] = strongest.get(slot).byteValue();
                weights[INFLUENCES * vertex + slot] = (float) (byBone[strongest.get(slot)] / total);
            }
        }
        gltf.list("meshes")
                .addObject()
                .putArray("primitives")
                .addObject()
                .put("material", 0)
                .put("indices", gltf.indices(surface.triangles()))
                .putObject("attributes")
                .put("POSITION", gltf.floats(positions.array(), 3, GltfFile.VERTICES))
                .put("NORMAL", gltf.floats(surface.normals(), 3, GltfFile.VERTICES))
                .put("JOINTS_0", gltf.joints(joints))
                .put("WEIGHTS_0", gltf.floats(weights, INFLUENCES, GltfFile.VERTICES));
    }

    private void animate(int base, Hand first, List<Key> keys) {
        FloatBuffer times = FloatBuffer.allocate(keys.size());
        FloatBuffer places = FloatBuffer.allocate(3 * keys.size());
        FloatBuffer scales = FloatBuffer.allocate(3 * keys.size());
        List<FloatBuffer> turns = Stream.generate(() -> FloatBuffer.allocate(4 * keys.size()))
                .limit(Skeleton.BONES)
                .toList();
        Rigid[] pose = local(bones(first));
        for (Key key : keys) {
            Hand hand = key.hand();
            pose = hand == null ? pose : local(bones(hand));
            times.put(key.seconds());
            put(places, pose[0].translation());
            put(scales, hand == null ? Vec3.ZERO : new Vec3(1, 1, 1));
            for (int bone = 0; bone < Skeleton.BONES; bone++) {
                putNearPrevious(turns.get(bone), pose[bone].rotation());
            }
        }
        int input = gltf.floats(times.array(), 1, GltfFile.OTHER);
        channel(input, base, "translation", places);
        channel(input, base, "scale", scales);
        for (int bone = 0; bone < Skeleton.BONES; bone++) {
            channel(input, base + bone, "rotation", turns.get(bone));
        }
    }

    private void channel(int input, int node, String path, FloatBuffer values) {
        ArrayNode samplers = animation.withArrayProperty("samplers");
        animation
                .withArrayProperty("channels")
                .addObject()
                .put("sampler", samplers.size())
                .putObject("target")
                .put("node", node)
                .put("path", path);
        samplers.addObject()
                .put("input", input)
                .put("interpolation", path.equals("scale") ? "STEP" : "LINEAR")
                .put("output", gltf.floats(values.array(), path.equals("rotation") ? 4 : 3, GltfFile.OTHER));
    }

    /** A quaternion and its negative are the same turn, but some players would go the long way between them. */
    private static void putNearPrevious(FloatBuffer turns, Rotation turn) {
        double[] q = {turn.x(), turn.y(), turn.z(), turn.w()};
        int previous = turns.position() - q.length;
        double agreement = previous < 0
                ? 1
                : IntStream.range(0, q.length)
                        .mapToDouble(i -> q[i] * turns.get(previous + i))
                        .sum();
        Arrays.stream(q).forEach(part -> turns.put((float) (agreement < 0 ? -part : part)));
    }

    private static FloatBuffer put(FloatBuffer values, Vec3 vector) {
        return values.put((float) vector.x()).put((float) vector.y()).put((float) vector.z());
    }

    private static Rigid[] bones(Hand hand) {
        return Arrays.stream(Skeleton.pose(hand).worldFromBones())
                .map(bone -> bone.scaled(METRES_PER_MM))
                .toArray(Rigid[]::new);
    }

    private static Rigid[] local(Rigid[] world) {
        return IntStream.range(0, world.length)
                .mapToObj(bone -> bone == 0
                        ? world[0]
                        : world[Skeleton.parentBone(bone)].inverse().times(world[bone]))
                .toArray(Rigid[]::new);
    }
}

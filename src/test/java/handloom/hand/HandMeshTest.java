package handloom.hand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import handloom.geometry.Box;
import handloom.geometry.Camera;
import handloom.geometry.Intrinsics;
import handloom.geometry.KannalaBrandtLens;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HandMeshTest {
    private static final Camera CAMERA = new Camera(
            "cam", new Intrinsics(640, 480, 240, 240, 319.5, 239.5, new KannalaBrandtLens(0, 0, 0, 0)), Rigid.IDENTITY);

    private static Hand randomHand(Random random) {
        double[] angles = IntStream.range(0, HandPose.ANGLES)
                .mapToDouble(i -> Skeleton.relaxed(i)
                        + 0.7 * (random.nextDouble(Skeleton.lower(i), Skeleton.upper(i)) - Skeleton.relaxed(i)))
                .toArray();
        Rigid wrist = new Rigid(
                Rotation.ofVector(new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())),
                new Vec3(random.nextDouble(-150, 150), random.nextDouble(-80, 80), 450));
        HandShape shape = new HandShape(
                random.nextDouble(0.8, 1.2),
                random.doubles(HandShape.PROPORTIONS, 0.93, 1.07).toArray());
        return new Hand(random.nextBoolean() ? Side.LEFT : Side.RIGHT, shape, new HandPose(wrist, angles));
    }

    private static Hand flat(Vec3 wrist) {
        return new Hand(
                Side.RIGHT,
                HandShape.GENERIC,
                new HandPose(new Rigid(Rotation.IDENTITY, wrist), new double[HandPose.ANGLES]));
    }

    private static double millilitres(Surface surface) {
        int[] corners = surface.triangles();
        return IntStream.range(0, corners.length / 3)
                        .mapToDouble(t -> surface.position(corners[3 * t])
                                .dot(surface.position(corners[3 * t + 1]).cross(surface.position(corners[3 * t + 2]))))
                        .sum()
                / 6000;
    }

    @Test
    void isOneClosedSurface() {
        Surface rest = HandMesh.generic().rest();
        int[] corners = rest.triangles();
        Map<Integer, Set<Integer>> edges = new HashMap<>();
        for (int i = 0; i < corners.length; i++) {
            edges.computeIfAbsent(corners[i], _ -> new HashSet<>()).add(corners[i - i % 3 + (i + 1) % 3]);
        }
        Set<Integer> reached = new HashSet<>(Set.of(0));
        for (Deque<Integer> open = new ArrayDeque<>(reached); !open.isEmpty(); ) {
            int from = open.pop();
            for (int to : edges.get(from)) {
                assertThat(edges.get(to).contains(from)).isTrue();
                if (reached.add(to)) {
                    open.push(to);
                }
            }
        }
        assertThat(reached).hasSize(rest.vertices());
    }

    @Test
    void keepsAHumanVolumeAndFacesOutwardsInAnyPose() {
        Random random = new Random(1);
        for (int i = 0; i < 30; i++) {
            Hand hand = randomHand(random);
            assertThat(millilitres(HandMesh.generic().pose(hand))
                            / Math.pow(hand.shape().scale(), 3))
                    .isBetween(280.0, 520.0);
        }
    }

    @Test
    void fleshChangesItsBulk() {
        HandMesh stout = new HandMesh(new HandFlesh(1.12, 1, 1.15, 1.1, 1, 1, 1.1), 28, 3.6);
        assertThat(millilitres(stout.rest()))
                .isGreaterThan(1.12 * millilitres(HandMesh.generic().rest()));
    }

    @Test
    void boneWeightsAddUpToOne() {
        for (int vertex = 0; vertex < HandMesh.generic().rest().vertices(); vertex += 7) {
            assertThat(Arrays.stream(HandMesh.generic().boneWeights(vertex)).sum())
                    .isCloseTo(1, within(1e-5));
        }
    }

    @Test
    void theOutlineIsTheBoxRoundTheSkin() {
        Random random = new Random(2);
        HandMesh mesh = HandMesh.generic();
        for (int i = 0; i < 40; i++) {
            Hand hand = randomHand(random);
            Surface skin = mesh.pose(hand);
            Box drawn = Box.around(IntStream.range(0, skin.vertices())
                    .filter(vertex -> mesh.rest().position(vertex).y() > -3)
                    .mapToObj(vertex -> CAMERA.project(skin.position(vertex)))
                    .toList());
            assertThat(HandOutline.box(hand, CAMERA).overlap(drawn)).isGreaterThan(0.88);
        }
    }

    @Test
    void theBoxIsClippedAndThenGoneAsAHandLeavesTheImage() {
        assertThat(HandOutline.box(flat(new Vec3(0, 170, 200)), CAMERA).y1()).isEqualTo(479);
        assertThat(HandOutline.box(flat(new Vec3(0, 280, 200)), CAMERA)).isNull();
        assertThat(HandOutline.box(flat(new Vec3(0, 0, -400)), CAMERA)).isNull();
    }

    @Test
    void fingersHideEachOtherOnlyFromTheSide() {
        HandOutline outline = new HandOutline(flat(Vec3.ZERO));
        assertThat(IntStream.range(0, Keypoint.COUNT)).noneMatch(k -> outline.hidden(k, new Vec3(0, 80, 500)));
        assertThat(outline.hidden(Keypoint.RING_PIP.ordinal(), new Vec3(-500, 125, 0)))
                .isTrue();
        assertThat(outline.hidden(Keypoint.INDEX_PIP.ordinal(), new Vec3(-500, 125, 0)))
                .isFalse();
    }
}

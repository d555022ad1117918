package handloom.hand;

import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * One closed skin, grown round the generic skeleton and moved by linear blend skinning. It stretches to any {@link
 * HandShape} and mirrors for a left hand, so one mesh serves all hands. Safe for several threads.
 */
public final class HandMesh {
    private static final int INFLUENCES = 4;

    /** Fingers apart, so that their skins do not touch, and a little bent. Degrees. */
    private static final double[] BIND_ANGLES = {8, -5, 5, 5, 12, 8, 10, 6, 1, 8, 10, 6, -10, 8, 10, 6, -22, 8, 10, 6};

    private static final HandPose BIND_POSE = new HandPose(
            Rigid.IDENTITY, Arrays.stream(BIND_ANGLES).map(Math::toRadians).toArray());
    private static final PosedSkeleton BIND = Skeleton.pose(new Hand(Side.RIGHT, HandShape.GENERIC, BIND_POSE));
    private static final Rigid[] BIND_FRAMES = frames(BIND, Rotation.IDENTITY);

    private final Surface rest;
    private final int[] leftTriangles;
    private final byte[] influences;
    private final float[] weights;

    /** Holds the shared mesh, which is grown on first use. */
    private static final class Generic {
        static final HandMesh MESH = new HandMesh(HandFlesh.GENERIC, 28, 3.6);
    }

    /**
     * @param armLength how far the skin goes on past the wrist, in millimetres; up to 400
     * @param cellSize about the length of an edge, in millimetres
     */
    public HandMesh(HandFlesh flesh, double armLength, double cellSize) {
        HandField field = new HandField(BIND, flesh, armLength);
        // The forearm is plain, so cells grow longer away from the wrist.
        double[] ys = DoubleStream.iterate(
                        200, y -> y > -armLength - 12 * cellSize, y -> y - cellSize * (y < -30 ? 3.5 : 1))
                .sorted()
                .toArray();
        rest = SurfaceNets.extract(
                field::distance, new double[][] {planes(-125, 105, cellSize), ys, planes(-85, 75, cellSize)});
        leftTriangles = Surface.reversed(rest.triangles());
        influences = new byte[INFLUENCES * rest.vertices()];
        weights = new float[influences.length];
        for (int vertex = 0; vertex < rest.vertices(); vertex++) {
            keepStrongest(vertex, SkinWeights.at(rest.position(vertex), BIND));
        }
    }

    /** An average hand that ends just past the wrist, light enough to draw on the CPU. */
    public static HandMesh generic() {
        return Generic.MESH;
    }

    /** The pose in which the mesh was grown, with the wrist at the origin. */
    public static HandPose bindPose() {
        return BIND_POSE;
    }

    private static double[] planes(double from, double to, double step) {
        return DoubleStream.iterate(from, value -> value < to, value -> value + step)
                .toArray();
    }

    private void keepStrongest(int vertex, double[] all) {
        int first = INFLUENCES * vertex;
        float total = 0;
        for (int slot = first; slot < first + INFLUENCES; slot++) {
            int strongest = 0;
            for (int frame = 1; frame < all.length; frame++) {
                strongest = all[frame] > all[strongest] ? frame : strongest;
            }
            influences[slot] = (byte) strongest;
            weights[slot] = (float) all[strongest];
            total += weights[slot];
            all[strongest] = 0;
        }
        for (int slot = first; slot < first + INFLUENCES; slot++) {
            weights[slot] /= total;
        }
    }

    /** The generic right hand in the bind pose. Every posed surface has the same vertices in the same order. */
    public Surface rest() {
        return rest;
    }

    /** A vertex's weight on each of the {@link Skeleton#BONES}, for programs that skin by those alone. */
    public double[] boneWeights(int vertex) {
        double[] byBone = new double[Skeleton.BONES];
        for (int slot = INFLUENCES * vertex; slot < INFLUENCES * (vertex + 1); slot++) {
            int frame = influences[slot];
            int bone = boneOf(frame);
            boolean halfway = frame != bone && bone != 0;
            byBone[bone] += weights[slot] / 2;
            byBone[halfway ? Skeleton.parentBone(bone) : bone] += weights[slot] / 2;
        }
        return byBone;
    }

    /** The bone that moves a vertex most. */
    public int mainBone(int vertex) {
        return boneOf(influences[INFLUENCES * vertex]);
    }

    private static int boneOf(int frame) {
        return frame < Skeleton.BONES ? frame : frame == SkinWeights.FOREARM ? 0 : frame - SkinWeights.HALFWAY;
    }

    /** The skin in the world, with a straight wrist. */
    public Surface pose(Hand hand) {
        return pose(hand, Rotation.IDENTITY);
    }

    /** The skin in the world, with the forearm turned about the wrist. */
    public Surface pose(Hand hand, Rotation wristFromForearm) {
        float[] matrices = matrices(hand, wristFromForearm);
        float[] from = rest.positions();
        float[] to = new float[from.length];
        for (int slot = 0; slot < weights.length; slot++) {
            float weight = weights[slot];
            int v = 3 * (slot / INFLUENCES);
            for (int axis = 0; axis < 3 && weight > 0; axis++) {
                int m = 12 * influences[slot] + 4 * axis;
                to[v + axis] += weight
                        * (matrices[m] * from[v]
                                + matrices[m + 1] * from[v + 1]
                                + matrices[m + 2] * from[v + 2]
                                + matrices[m + 3]);
            }
        }
        return Surface.smooth(to, hand.side() == Side.RIGHT ? rest.triangles() : leftTriangles);
    }

    private static Rigid[] frames(PosedSkeleton skeleton, Rotation wristFromForearm) {
        Rigid[] frames = Arrays.copyOf(skeleton.worldFromBones(), SkinWeights.FRAMES);
        for (int bone = 1; bone < Skeleton.BONES; bone++) {
            frames[SkinWeights.HALFWAY + bone] = new Rigid(
                    frames[Skeleton.parentBone(bone)].rotation().slerp(frames[bone].rotation(), 0.5),
                    frames[bone].translation());
        }
        frames[SkinWeights.FOREARM] = frames[0].times(new Rigid(wristFromForearm, Vec3.ZERO));
        return frames;
    }

    /** For each frame, the three rows of the affine map from the bind pose to the world. */
    private static float[] matrices(Hand hand, Rotation wristFromForearm) {
        Rigid[] posed = frames(Skeleton.pose(hand), wristFromForearm);
        double[] proportions = hand.shape().proportions();
        double scale = hand.shape().scale();
        float[] matrices = new float[12 * SkinWeights.FRAMES];
        for (int frame = 0; frame < SkinWeights.FRAMES; frame++) {
            int bone = boneOf(frame);
            int end = bone == 0 ? Keypoint.MIDDLE_MCP.ordinal() : Keypoint.of((bone - 1) / 3, (bone - 1) % 3 + 1);
            double length = frame == bone ? proportions[end - 1] : 1;
            double width = hand.side().mirror() * (frame == 0 ? length * proportions[HandShape.PALM_WIDTH] : 1);
            Rigid boneFromBind = BIND_FRAMES[frame].inverse();
            Rigid worldFromBone = posed[frame];
            List<Vec3> images = List.of(Vec3.X, Vec3.Y, Vec3.Z, Vec3.ZERO).stream()
                    .map(boneFromBind::apply)
                    .map(p -> worldFromBone.apply(new Vec3(p.x() * width, p.y() * length, p.z()).times(scale)))
                    .toList();
            for (int column = 0; column < 4; column++) {
                Vec3 entry = column < 3 ? images.get(column).minus(images.get(3)) : images.get(3);
                matrices[12 * frame + column] = (float) entry.x();
                matrices[12 * frame + 4 + column] = (float) entry.y();
                matrices[12 * frame + 8 + column] = (float) entry.z();
            }
        }
        return matrices;
    }
}

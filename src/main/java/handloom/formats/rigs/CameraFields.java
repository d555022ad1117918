package handloom.formats.rigs;

import handloom.BadInputException;
import handloom.formats.text.Node;
import handloom.geometry.BrownLens;
import handloom.geometry.Intrinsics;
import handloom.geometry.Lens;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.UnifiedLens;
import handloom.geometry.Vec3;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The parts of a camera that every calibration format spells alike, checked as they are read. */
public final class CameraFields {
    private static final int MAX_SIDE_PX = 32_768;

    /** Enough for a matrix typed with three decimals. */
    private static final double ROTATION_TOLERANCE = 0.01;

    private CameraFields() {}

    /**
     * @param size width and height, or none if the file has none
     * @param pinhole fx, fy, cx and cy
     */
    static Intrinsics intrinsics(Node camera, double[] size, double[] pinhole, Lens lens) {
        if (Arrays.stream(size).anyMatch(side -> side < 1 || side > MAX_SIDE_PX || side != (int) side)) {
            throw camera.problem("has an impossible image size, " + Arrays.toString(size));
        }
        if (pinhole[0] <= 0 || pinhole[1] <= 0) {
            throw camera.problem("has a focal length that is not positive");
        }
        double[] sides = Arrays.copyOf(size, 2);
        return new Intrinsics((int) sides[0], (int) sides[1], pinhole[0], pinhole[1], pinhole[2], pinhole[3], lens);
    }

    /** Fx, fy, cx and cy of a 3×3 camera matrix. */
    static double[] pinhole(Node matrix) {
        double[] k = matrix.numbers(9);
        if (k[3] != 0 || k[6] != 0 || k[7] != 0 || k[8] != 1) {
            throw matrix.problem("is not a camera matrix [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]");
        }
        return new double[] {k[0], k[4], k[2], k[5]};
    }

    static BadInputException unsupported(Node camera, String model) {
        return camera.problem("has the lens model " + model + ", which is not supported");
    }

    static Lens unified(Node values, double xi, double alpha, double beta) {
        if (alpha < 0 || alpha > 1 || beta <= 0) {
            throw values.problem("needs alpha from 0 to 1, and beta above 0");
        }
        return new UnifiedLens(xi, alpha, beta);
    }

    static BrownLens brown(Node coefficients) {
        double[] k = coefficients.numbers();
        if (Arrays.stream(k).skip(8).anyMatch(term -> term != 0)) {
            throw coefficients.problem("has thin-prism or tilt terms, which are not supported");
        }
        return new BrownLens(Arrays.copyOf(k, 8));
    }

    /** A Rodrigues vector or a 3×3 matrix. */
    static Rotation rotation(Node node) {
        return node.numbers().length == 3 ? Rotation.ofVector(node.vector()) : rotation(node, node.numbers(9), 3);
    }

    /** A 4×4 matrix, with or without its last row. */
    public static Rigid rigid(Node node) {
        double[] m = node.numbers().length == 12 ? node.numbers() : node.numbers(16);
        if (m.length == 16 && Math.abs(m[12]) + Math.abs(m[13]) + Math.abs(m[14]) + Math.abs(m[15] - 1) > 1e-6) {
            throw node.problem("does not end in the row [0, 0, 0, 1]");
        }
        return new Rigid(rotation(node, m, 4), new Vec3(m[3], m[7], m[11]));
    }

    private static Rotation rotation(Node node, double[] m, int stride) {
        Vec3[] axes = IntStream.range(0, 3)
                .mapToObj(i -> new Vec3(m[i], m[stride + i], m[2 * stride + i]))
                .toArray(Vec3[]::new);
        Rotation rotation = Rotation.ofAxes(axes[0], axes[1], axes[2]);
        double error = rotation.apply(Vec3.X).distance(axes[0])
                + rotation.apply(Vec3.Y).distance(axes[1])
                + rotation.apply(Vec3.Z).distance(axes[2]);
        if (error < ROTATION_TOLERANCE) {
            return rotation;
        }
        throw node.problem("is not a rotation");
    }

    /** Without the zeros at the end, down to a least count. */
    static double[] trimmed(double[] coefficients, int least) {
        int count = coefficients.length;
        while (count > least && coefficients[count - 1] == 0) {
            count--;
        }
        return Arrays.copyOf(coefficients, count);
    }
}

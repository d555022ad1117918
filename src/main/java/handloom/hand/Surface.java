package handloom.hand;

import handloom.geometry.Vec3;
import java.util.Arrays;

/**
 * Triangles in millimetres, counter-clockwise seen from outside. Nothing writes to the arrays once it is shared.
 *
 * @param positions x, y and z of each vertex in turn
 * @param normals likewise, of unit length
 * @param triangles three vertex indices each
 */
public record Surface(float[] positions, float[] normals, int[] triangles) {
    /** With smooth normals: at each vertex, the mean of its triangles' by area. */
    public static Surface smooth(float[] positions, int[] triangles) {
        float[] normals = new float[positions.length];
        for (int t = 0; t < triangles.length; t += 3) {
            int a = 3 * triangles[t];
            int b = 3 * triangles[t + 1];
            int c = 3 * triangles[t + 2];
            for (int axis = 0; axis < 3; axis++) {
                int u = (axis + 1) % 3;
                int v = (axis + 2) % 3;
                float cross = (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v])
                        - (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
                normals[a + axis] += cross;
                normals[b + axis] += cross;
                normals[c + axis] += cross;
            }
        }
        for (int i = 0; i < normals.length; i += 3) {
            float squared = normals[i] * normals[i] + normals[i + 1] * normals[i + 1] + normals[i + 2] * normals[i + 2];
            float factor = (float) (1 / Math.sqrt(squared + 1e-30));
            normals[i] *= factor;
            normals[i + 1] *= factor;
            normals[i + 2] *= factor;
        }
        return new Surface(positions, normals, triangles);
    }

    /** The same triangles facing the other way, as a mirror image needs them. */
    static int[] reversed(int[] triangles) {
        int[] reversed = new int[triangles.length];
        Arrays.setAll(reversed, i -> triangles[i + 2 - 2 * (i % 3)]);
        return reversed;
    }

    public int vertices() {
        return positions.length / 3;
    }

    public Vec3 position(int vertex) {
        return new Vec3(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
    }

    public Vec3 normal(int vertex) {
        return new Vec3(normals[3 * vertex], normals[3 * vertex + 1], normals[3 * vertex + 2]);
    }
}

package handloom.render;

import handloom.geometry.Camera;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.Surface;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A z-buffer that notes which triangle is nearest in each pixel, and leaves shading to its caller. Only vertices go
 * through the lens, so triangles must be small against its distortion. One thread owns it.
 */
public final class Rasteriser {
    private final List<Surface> surfaces = new ArrayList<>();
    private int width;
    private int height;
    private @Nullable Camera camera;
    private float[] distances = {};
    private byte[] owners = {};
    private int[] triangles = {};
    private float[] shares = {};
    private float[] projected = {};

    /** Starts a picture through a camera, and keeps the buffers where they are large enough. */
    public void clear(Camera newCamera) {
        camera = newCamera;
        width = newCamera.intrinsics().width();
        height = newCamera.intrinsics().height();
        int pixels = width * height;
        if (distances.length < pixels) {
            distances = new float[pixels];
            owners = new byte[pixels];
            triangles = new int[pixels];
            shares = new float[2 * pixels];
        }
        Arrays.fill(distances, 0, pixels, Float.POSITIVE_INFINITY);
        Arrays.fill(owners, 0, pixels, (byte) -1);
        surfaces.clear();
    }

    /** Draws the side of a surface that faces the eye. Surfaces are numbered from 0 in the order drawn, up to 127. */
    public void draw(Surface surface) {
        Camera through = Objects.requireNonNull(camera, "clear comes first");
        Vec3 eye = through.position();
        if (projected.length < surface.positions().length) {
            projected = new float[surface.positions().length];
        }
        for (int vertex = 0; vertex < surface.vertices(); vertex++) {
            Vec3 point = surface.position(vertex);
            Vec2 pixel = through.project(point);
            projected[3 * vertex] = pixel == null ? Float.NaN : (float) pixel.x();
            projected[3 * vertex + 1] = pixel == null ? Float.NaN : (float) pixel.y();
            projected[3 * vertex + 2] = (float) point.distance(eye);
        }
        int[] corners = surface.triangles();
        for (int t = 0; t < corners.length; t += 3) {
            fill(t, 3 * corners[t], 3 * corners[t + 1], 3 * corners[t + 2]);
        }
        surfaces.add(surface);
    }

    private void fill(int triangle, int a, int b, int c) {
        float ax = projected[a];
        float ay = projected[a + 1];
        float bx = projected[b] - ax;
        float by = projected[b + 1] - ay;
        float cx = projected[c] - ax;
        float cy = projected[c + 1] - ay;
        // With y down, a triangle that faces the eye has a negative area. An unseen corner makes it NaN.
        float area = bx * cy - by * cx;
        if (!(area < 0)) {
            return;
        }
        int x0 = Math.max(0, (int) Math.ceil(ax + lowest(bx, cx)));
        int x1 = Math.min(width - 1, (int) Math.floor(ax - lowest(-bx, -cx)));
        int y0 = Math.max(0, (int) Math.ceil(ay + lowest(by, cy)));
        int y1 = Math.min(height - 1, (int) Math.floor(ay - lowest(-by, -cy)));
        float inverse = 1 / area;
        float slack = -1e-4f;
        for (int y = y0; y <= y1; y++) {
            for (int x = x0; x <= x1; x++) {
                float u = ((x - ax) * cy - (y - ay) * cx) * inverse;
                float v = ((y - ay) * bx - (x - ax) * by) * inverse;
                if (u >= slack && v >= slack && 1 - u - v >= slack) {
                    int pixel = y * width + x;
                    float distance = (1 - u - v) * projected[a + 2] + u * projected[b + 2] + v * projected[c + 2];
                    if (distance < distances[pixel]) {
                        distances[pixel] = distance;
                        owners[pixel] = (byte) surfaces.size();
                        triangles[pixel] = triangle;
                        shares[2 * pixel] = u;
                        shares[2 * pixel + 1] = v;
                    }
                }
            }
        }
    }

    private static float lowest(float a, float b) {
        float lower = a < b ? a : b;
        return lower < 0 ? lower : 0;
    }

    /** The number of the surface that shows in a pixel (y times the width, plus x), or -1. */
    public int owner(int pixel) {
        return owners[pixel];
    }

    /** Corner 0, 1 or 2 of the triangle in a covered pixel. */
    public int vertex(int pixel, int corner) {
        return surfaces.get(owners[pixel]).triangles()[triangles[pixel] + corner];
    }

    /** Interpolates, in a covered pixel, three values for each vertex of the surface that shows there. */
    public Vec3 blend(int pixel, float[] perVertex) {
        int[] corners = surfaces.get(owners[pixel]).triangles();
        int a = 3 * corners[triangles[pixel]];
        int b = 3 * corners[triangles[pixel] + 1];
        int c = 3 * corners[triangles[pixel] + 2];
        float u = shares[2 * pixel];
        float v = shares[2 * pixel + 1];
        float w = 1 - u - v;
        return new Vec3(
                w * perVertex[a] + u * perVertex[b] + v * perVertex[c],
                w * perVertex[a + 1] + u * perVertex[b + 1] + v * perVertex[c + 1],
                w * perVertex[a + 2] + u * perVertex[b + 2] + v * perVertex[c + 2]);
    }
}

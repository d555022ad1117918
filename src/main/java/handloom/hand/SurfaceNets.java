package handloom.hand;

import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Gibson's surface nets: a vertex in each grid cell that a distance field's zero crosses, and a quad on each edge. */
final class SurfaceNets {
    private final ToDoubleFunction<Vec3> field;
    private final double[][] grid;
    private final int[] strides;
    private final float[] values;
    private final int[] vertexOfCell;
    private final List<Vec3> vertices = new ArrayList<>();

    private SurfaceNets(ToDoubleFunction<Vec3> field, double[][] grid) {
        this.field = field;
        this.grid = grid;
        strides = new int[] {1, grid[0].length, grid[0].length * grid[1].length};
        values = new float[strides[2] * grid[2].length];
        vertexOfCell = new int[values.length];
        Arrays.fill(vertexOfCell, -1);
    }

    /** @param grid the rising coordinates of the grid's planes along x, y and z, which enclose the surface with a cell to spare */
    static Surface extract(ToDoubleFunction<Vec3> field, double[][] grid) {
        SurfaceNets nets = new SurfaceNets(field, grid);
        nets.sample();
        int[] triangles = nets.connect();
        float[] positions = new float[3 * nets.vertices.size()];
        for (int i = 0; i < nets.vertices.size(); i++) {
            Vec3 vertex = nets.vertices.get(i);
            positions[3 * i] = (float) vertex.x();
            positions[3 * i + 1] = (float) vertex.y();
            positions[3 * i + 2] = (float) vertex.z();
        }
        return Surface.smooth(positions, triangles);
    }

    private Vec3 corner(int index) {
        return new Vec3(
                grid[0][index % strides[1]], grid[1][index % strides[2] / strides[1]], grid[2][index / strides[2]]);
    }

    /** Far from the surface only the sign counts, so a row skips what the last distance vouches for. */
    private void sample() {
        double step = grid[0][1] - grid[0][0];
        for (int index = 0; index < values.length; index++) {
            boolean far = index % strides[1] > 0 && Math.abs(values[index - 1]) > 3.5 * step;
            values[index] = (float)
                    (far
                            ? values[index - 1] - Math.copySign(1.2 * step, values[index - 1])
                            : field.applyAsDouble(corner(index)));
        }
    }

    private int[] connect() {
        IntStream.Builder triangles = IntStream.builder();
        for (int index = 0; index < values.length - strides[2]; index++) {
            for (int axis = 0; axis < 3; axis++) {
                boolean inside = values[index] < 0;
                if (inside != (values[index + strides[axis]] < 0)) {
                    int u = strides[(axis + (inside ? 1 : 2)) % 3];
                    int v = strides[(axis + (inside ? 2 : 1)) % 3];
                    int[] quad = {vertex(index), vertex(index - u), vertex(index - u - v), vertex(index - v)};
                    int first = span(quad[0], quad[2]) < span(quad[1], quad[3]) ? 0 : 1;
                    for (int step : new int[] {0, 1, 2, 0, 2, 3}) {
                        triangles.add(quad[(first + step) % 4]);
                    }
                }
            }
        }
        return triangles.build().toArray();
    }

    private double span(int a, int b) {
        return vertices.get(a).distance(vertices.get(b));
    }

    private int vertex(int cell) {
        if (vertexOfCell[cell] < 0) {
            vertexOfCell[cell] = vertices.size();
            vertices.add(ontoSurface(meanCrossing(cell)));
        }
        return vertexOfCell[cell];
    }

    private Vec3 meanCrossing(int cell) {
        List<Vec3> crossings = new ArrayList<>();
        for (int edge = 0; edge < 12; edge++) {
            int axis = edge / 4;
            int from = cell + (edge & 1) * strides[(axis + 1) % 3] + (edge >> 1 & 1) * strides[(axis + 2) % 3];
            int to = from + strides[axis];
            if ((values[from] < 0) != (values[to] < 0)) {
                crossings.add(corner(from).lerp(corner(to), values[from] / (values[from] - values[to])));
            }
        }
        return Vec3.mean(crossings.toArray(Vec3[]::new));
    }

    /** One Newton step along the gradient, which undoes the shrinking of thin parts. */
    private Vec3 ontoSurface(Vec3 point) {
        double h = 0.05;
        double value = field.applyAsDouble(point);
        Vec3 gradient = new Vec3(
                        field.applyAsDouble(point.plus(Vec3.X.times(h))) - value,
                        field.applyAsDouble(point.plus(Vec3.Y.times(h))) - value,
                        field.applyAsDouble(point.plus(Vec3.Z.times(h))) - value)
                .times(1 / h);
        return point.minus(gradient.times(value / Math.max(0.5, gradient.dot(gradient))));
    }
}

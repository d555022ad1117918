package handloom.synthetic;

import handloom.geometry.Ray;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A study made of blocks, around someone who sits at its desk with their eyes at the origin and looks along z. */
public final class Room implements Surroundings {
    private static final Block WALLS = new Block(new Vec3(-2100, -1300, -1800), new Vec3(2300, 1220, 1900), 0.5);
    private static final Vec3 LAMP = new Vec3(-300, -1200, 100);

    private final List<Block> blocks = new ArrayList<>();

    private record Block(Vec3 low, Vec3 high, double tone) {
        /** Where a ray enters and leaves, as x and y; it misses if that is the wrong way round. */
        Vec2 span(Ray ray) {
            Vec3 a = perAxis(low.minus(ray.origin()), ray.direction());
            Vec3 b = perAxis(high.minus(ray.origin()), ray.direction());
            return new Vec2(
                    Math.max(Math.min(a.x(), b.x()), Math.max(Math.min(a.y(), b.y()), Math.min(a.z(), b.z()))),
                    Math.min(Math.max(a.x(), b.x()), Math.min(Math.max(a.y(), b.y()), Math.max(a.z(), b.z()))));
        }

        private static Vec3 perAxis(Vec3 offset, Vec3 direction) {
            return new Vec3(offset.x() / direction.x(), offset.y() / direction.y(), offset.z() / direction.z());
        }

        /** The axis of the face on which a point lies. */
        Vec3 axis(Vec3 point) {
            if (Math.abs(point.x() - low.x()) < 0.01 || Math.abs(point.x() - high.x()) < 0.01) {
                return Vec3.X;
            }
            return Math.abs(point.y() - low.y()) < 0.01 || Math.abs(point.y() - high.y()) < 0.01 ? Vec3.Y : Vec3.Z;
        }
    }

    public Room() {
        add(-850, 470, 230, 1700, 35, 850, 0.36); // the desk, its legs, and what lies on it
        for (int leg = 0; leg < 4; leg++) {
            add(leg % 2 == 0 ? -820 : 770, 505, leg < 2 ? 260 : 1000, 50, 715, 50, 0.2);
        }
        add(-300, 20, 930, 600, 350, 25, 0.1);
        add(-285, 35, 929, 570, 315, 2, 0.24);
        add(-30, 300, 955, 60, 170, 25, 0.16);
        add(-130, 460, 880, 260, 10, 170, 0.16);
        add(-230, 460, 600, 460, 10, 160, 0.14);
        for (int row = 0; row < 4; row++) {
            for (int key = 0; key < 12; key++) {
                add(-220 + 37 * key, 454, 608 + 37 * row, 31, 6, 31, 0.26);
            }
        }
        add(-720, 440, 620, 210, 30, 290, 0.55);
        add(-700, 418, 650, 170, 22, 240, 0.22);
        add(520, 370, 760, 80, 100, 80, 0.62);
        add(-2100, -820, 500, 30, 2040, 900, 0.32); // a door, a window and a picture
        for (int pane = 0; pane < 4; pane++) {
            add(2280, pane < 2 ? -800 : -270, 100 + 620 * (pane % 2), 20, 490, 580, 1.15);
        }
        add(500, -750, 1880, 800, 560, 20, 0.18);
        add(540, -710, 1875, 720, 480, 5, 0.6);
        add(640, -560, 1872, 330, 330, 3, 0.36);
        add(-600, -1300, -100, 600, 30, 600, 3);
        addShelves();
    }

    private void addShelves() {
        Random random = new Random(5);
        for (int shelf = 0; shelf < 4; shelf++) {
            int y = -500 + 400 * shelf;
            add(-1800, y, 1620, 1250, 25, 280, 0.3);
            for (int x = -1760; x < -750 + 40 * shelf; x += 75) {
                int height = 190 + random.nextInt(110);
                add(x, y - height, 1680, 50 + random.nextInt(22), height, 200, 0.15 + 0.45 * random.nextDouble());
            }
        }
    }

    private void add(int x, int y, int z, int width, int height, int depth, double tone) {
        blocks.add(new Block(new Vec3(x, y, z), new Vec3(x + width, y + height, z + depth), tone));
    }

    @Override
    public double brightness(Ray ray) {
        Block hit = WALLS;
        double distance = WALLS.span(ray).y();
        for (Block block : blocks) {
            Vec2 span = block.span(ray);
            if (span.x() > 0 && span.x() < span.y() && span.x() < distance) {
                hit = block;
                distance = span.x();
            }
        }
        Vec3 point = ray.at(distance);
        Vec3 axis = hit.axis(point);
        Vec3 normal = axis.times(-Math.signum(axis.dot(ray.direction())));
        Vec3 toLamp = LAMP.minus(point);
        Ray shadow = new Ray(point.plus(normal), toLamp.unit());
        double direct = Math.max(0, normal.dot(shadow.direction())) / (1 + toLamp.dot(toLamp) / 9e6);
        for (Block block : blocks) {
            Vec2 span = block.span(shadow);
            direct *= span.x() > 0 && span.x() < span.y() && span.x() < toLamp.norm() ? 0.3 : 1;
        }
        boolean floor = point.y() > WALLS.high().y() - 1;
        double plank = floor ? 0.6 + 0.12 * Noise.at(Math.floor(point.x() / 140), Math.floor(point.z() / 1100), 0) : 1;
        double grain = 1
                + (axis.equals(Vec3.Y) && point.y() > 0 ? 0.09 : 0.015)
                        * Noise.at(point.x() / 260, point.y() / 90, point.z() / 14);
        return hit.tone() * plank * grain * (0.58 + 0.55 * direct);
    }
}

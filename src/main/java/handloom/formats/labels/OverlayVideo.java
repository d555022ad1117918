package handloom.formats.labels;

import handloom.geometry.Box;
import handloom.geometry.Circle;
import handloom.geometry.Intrinsics;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.image.Image;
import handloom.recording.VideoWriter;
import handloom.render.HandColours;
import handloom.session.Label;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The views in a grid, with boxes and skeletons in each hand's colour. A drawn box has a heavier line. */
final class OverlayVideo {
    private static final int MAX_SIDE_PX = 3840;

    /** The most that the H.264 encoder takes. */
    private static final double MAX_PIXELS = 3840 * 2160;

    private static final int QUANTISER = 22;

    private final int columns;
    private final int cellWidth;
    private final int cellHeight;
    private final int width;
    private final int height;
    private final double lineWidth;
    private final Map<Integer, Scaling> scalings = new HashMap<>();

    private record Scaling(int width, int height, PixelMap map) {}

    /** A view's place in the grid. */
    private record Placement(Image canvas, Vec2 corner, double scale, Box area) {
        Vec2 of(Vec2 pixel) {
            return corner.plus(pixel.times(scale));
        }
    }

    private OverlayVideo(List<Intrinsics> views) {
        columns = (int) Math.ceil(Math.sqrt(views.size()));
        int rows = (views.size() + columns - 1) / columns;
        double widest = views.stream().mapToInt(Intrinsics::width).max().orElseThrow();
        double tallest = views.stream().mapToInt(Intrinsics::height).max().orElseThrow();
        double scale = Math.min(
                Math.min(1, MAX_SIDE_PX / Math.max(columns * widest, rows * tallest)),
                Math.sqrt(MAX_PIXELS / (columns * widest * rows * tallest)));
        cellWidth = Math.max(16, (int) (widest * scale + 1) / 2 * 2);
        cellHeight = Math.max(16, (int) (tallest * scale + 1) / 2 * 2);
        width = columns * cellWidth;
        height = rows * cellHeight;
        lineWidth = Math.max(1.5, cellHeight / 320.0);
    }

    static void write(Selection selection, Path file) throws IOException {
        OverlayVideo grid = new OverlayVideo(selection.cameras.stream()
                .map(i -> selection.rig.cameras().get(i).intrinsics())
                .toList());
        double rate = Math.max(1, selection.recording.framesPerSecond() / selection.options.stride());
        try (VideoWriter video = new VideoWriter(file, grid.width, grid.height, rate, QUANTISER);
                Errands encoder = new Errands(1)) {
            selection.eachFrame(moment -> {
                Image canvas = new Image(grid.width, grid.height, 3, encoder.memory(3 * grid.width * grid.height));
                Arrays.fill(canvas.pixels(), (byte) 0);
                for (Picture picture : selection.pictures(moment)) {
                    Placement placement =
                            grid.place(canvas, selection.cameras.indexOf(picture.index()), selection.image(picture));
                    picture.marks().forEach(mark -> grid.draw(mark, placement));
                }
                encoder.add(() -> video.write(canvas));
            });
        }
    }

    private Placement place(Image canvas, int cell, Image image) {
        double scale = Math.min(1, Math.min((double) cellWidth / image.width(), (double) cellHeight / image.height()));
        Image shown = scale == 1 ? image : scaled(cell, image, scale);
        int left = cell % columns * cellWidth + (cellWidth - shown.width()) / 2;
        int top = cell / columns * cellHeight + (cellHeight - shown.height()) / 2;
        for (int y = 0; y < shown.height(); y++) {
            int at = 3 * ((top + y) * canvas.width() + left);
            if (shown.channels() == 3) {
                System.arraycopy(shown.pixels(), 3 * y * shown.width(), canvas.pixels(), at, 3 * shown.width());
            } else {
                for (int i = 0; i < 3 * shown.width(); i++) {
                    canvas.pixels()[at + i] = shown.pixels()[y * shown.width() + i / 3];
                }
            }
        }
        return new Placement(
                canvas,
                new Vec2(left, top),
                scale,
                new Box(left, top, left + shown.width() - 1, top + shown.height() - 1));
    }

    private Image scaled(int cell, Image image, double scale) {
        Scaling scaling = scalings.get(cell);
        if (scaling == null || scaling.width() != image.width() || scaling.height() != image.height()) {
            scaling = new Scaling(
                    image.width(),
                    image.height(),
                    new PixelMap(
                            (int) (image.width() * scale),
                            (int) (image.height() * scale),
                            pixel -> pixel.times(1 / scale)));
            scalings.put(cell, scaling);
        }
        return scaling.map().apply(image);
    }

    private void draw(Mark mark, Placement placement) {
        int rgb = HandColours.rgb(mark.side());
        List<Vec2> outline = outline(mark);
        for (int i = 0; i < outline.size(); i++) {
            line(
                    placement,
                    outline.get(i),
                    outline.get((i + 1) % outline.size()),
                    mark.source() == Label.Source.DRAWN ? 2 : 0.8,
                    rgb);
        }
        for (int k = 0; k < Keypoint.ESTIMATED; k++) {
            Vec2 joint = mark.pixel(Keypoint.values()[k]);
            Vec2 parent = k == 0 ? joint : mark.pixel(Keypoint.values()[Keypoint.parent(k)]);
            if (joint != null) {
                line(placement, joint, Objects.requireNonNullElse(parent, joint), 1, rgb);
                line(placement, joint, joint, 3, rgb);
            }
        }
    }

    private static List<Vec2> outline(Mark mark) {
        Circle circle = mark.circle();
        Box box = mark.box();
        return circle == null
                ? List.of(
                        new Vec2(box.x0(), box.y0()),
                        new Vec2(box.x1(), box.y0()),
                        new Vec2(box.x1(), box.y1()),
                        new Vec2(box.x0(), box.y1()))
                : IntStream.range(0, 48)
                        .mapToDouble(step -> step * Math.PI / 24)
                        .mapToObj(angle ->
                                circle.centre().plus(new Vec2(Math.cos(angle), Math.sin(angle)).times(circle.radius())))
                        .toList();
    }

    /** A smooth line with round ends. Java 2D would need a display's libraries for this. */
    private void line(Placement placement, Vec2 from, Vec2 to, double weight, int rgb) {
        Image canvas = placement.canvas();
        Vec2 start = placement.of(from);
        Vec2 along = placement.of(to).minus(start);
        double reach = weight * lineWidth / 2 + 0.5;
        Box ends = Box.around(List.of(start, start.plus(along)));
        Box area = new Box(ends.x0() - reach, ends.y0() - reach, ends.x1() + reach, ends.y1() + reach)
                .intersection(placement.area());
        double squared = Math.max(1e-9, along.norm() * along.norm());
        for (int y = (int) area.y0(); y <= area.y1(); y++) {
            for (int x = (int) area.x0(); x <= area.x1(); x++) {
                Vec2 offset = new Vec2(x, y).minus(start);
                double share = Math.clamp((offset.x() * along.x() + offset.y() * along.y()) / squared, 0, 1);
                double cover = Math.min(1, reach - offset.distance(along.times(share)));
                for (int channel = 0; channel < 3 && cover > 0; channel++) {
                    int colour = (rgb >> (16 - 8 * channel)) & 0xff;
                    canvas.pixels()[3 * (y * canvas.width() + x) + channel] =
                            (byte) Math.round((1 - cover) * canvas.value(x, y, channel) + cover * colour);
                }
            }
        }
    }
}

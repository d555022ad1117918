package handloom.formats.labels;

import handloom.formats.Keypoints2d;
import handloom.formats.Keypoints3d;
import handloom.formats.text.Numbers;
import handloom.formats.text.TableWriter;
import handloom.geometry.Box;
import handloom.geometry.Circle;
import handloom.geometry.Rotation;
import handloom.geometry.Vec2;
import handloom.geometry.Vec3;
import handloom.hand.HandPose;
import handloom.hand.Keypoint;
import handloom.hand.Skeleton;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Handloom's own tables. */
final class LabelTables {
    static final List<String> BOX_COLUMNS = List.of("frame", "camera", "hand", "x0", "y0", "x1", "y1");

    private LabelTables() {}

    static void keypoints3d(Selection selection, Path file) throws IOException {
        write(selection, file, Keypoints3d.COLUMNS, (moment, rows) -> {
            for (Labels.Hand3d hand : moment.hands()) {
                hand.points()
                        .forEach((keypoint, point) ->
                                rows.add(Keypoints3d.row(moment.frame(), hand.side(), keypoint, point)));
            }
        });
    }

    static void keypoints2d(Selection selection, Path file) throws IOException {
        write(selection, file, Keypoints2d.COLUMNS, (moment, rows) -> {
            for (Picture picture : selection.pictures(moment)) {
                for (Mark mark : picture.marks()) {
                    List<String> start = start(picture, mark);
                    for (Keypoint keypoint : Keypoint.values()) {
                        Vec2 pixel = mark.pixel(keypoint);
                        if (pixel != null) {
                            List<String> row = new ArrayList<>(Keypoints2d.COLUMNS.size());
                            row.addAll(start);
                            row.add(keypoint.label());
                            add(row, 2, pixel.x(), pixel.y());
                            rows.add(row);
                        }
                    }
                }
            }
        });
    }

    static void boxes(Selection selection, Path file) throws IOException {
        List<String> columns = new ArrayList<>(BOX_COLUMNS);
        columns.add("source");
        if (selection.options.shape() == ExportOptions.BoxShape.CIRCLE) {
            columns.addAll(List.of("cx", "cy", "radius"));
        }
        write(selection, file, columns, (moment, rows) -> {
            for (Picture picture : selection.pictures(moment)) {
                for (Mark mark : picture.marks()) {
                    List<String> row = start(picture, mark);
                    Box box = mark.box();
                    add(row, 2, box.x0(), box.y0(), box.x1(), box.y1());
                    row.add(mark.source().label());
                    Circle circle = mark.circle();
                    if (circle != null) {
                        add(row, 2, circle.centre().x(), circle.centre().y(), circle.radius());
                    }
                    rows.add(row);
                }
            }
        });
    }

    static void angles(Selection selection, Path file) throws IOException {
        List<String> columns = new ArrayList<>(List.of("frame", "hand", "x", "y", "z", "qw", "qx", "qy", "qz"));
        IntStream.range(0, HandPose.ANGLES).forEach(angle -> columns.add(Skeleton.angleName(angle) + "_deg"));
        write(selection, file, columns, (moment, rows) -> {
            for (Labels.Hand3d hand : moment.hands()) {
                HandPose pose = Objects.requireNonNull(hand.pose()).pose();
                Vec3 wrist = pose.worldFromWrist().translation();
                Rotation turn = pose.worldFromWrist().rotation();
                List<String> row = new ArrayList<>(
                        List.of(Integer.toString(moment.frame()), hand.side().label()));
                add(row, 2, wrist.x(), wrist.y(), wrist.z());
                add(row, 6, turn.w(), turn.x(), turn.y(), turn.z());
                add(row, 2, Arrays.stream(pose.angles()).map(Math::toDegrees).toArray());
                rows.add(row);
            }
        });
    }

    private static void write(
            Selection selection,
            Path file,
            List<String> columns,
            BiConsumer<Selection.Moment, List<List<String>>> addRows)
            throws IOException {
        try (TableWriter table = new TableWriter(file, columns)) {
            selection.each(
                    moment -> {
                        List<List<String>> rows = new ArrayList<>();
                        addRows.accept(moment, rows);
                        return rows;
                    },
                    table::row);
        }
    }

    private static List<String> start(Picture picture, Mark mark) {
        return new ArrayList<>(List.of(
                Integer.toString(picture.frame()),
                TableWriter.asText(picture.camera().name()),
                mark.side().label()));
    }

    private static void add(List<String> row, int decimals, double... values) {
        for (double value : values) {
            row.add(Numbers.fixed(value, decimals));
        }
    }
}

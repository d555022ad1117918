package handloom.formats;

import handloom.formats.text.Numbers;
import handloom.formats.text.TableWriter;
import handloom.formats.text.Tables;
import handloom.geometry.Vec3;
import handloom.hand.Hand;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keypoints in the world, in mm, by frame and hand: the {@code keypoints3d} table, or a data set's own labels. */
public final class Keypoints3d {
    public static final List<String> COLUMNS = List.of("frame", "hand", "keypoint", "x", "y", "z");

    private final NavigableMap<Integer, Map<Side, @Nullable Vec3[]>> hands = new TreeMap<>();

    private final Map<Integer, Double> seconds = new HashMap<>();

    public static Keypoints3d read(Path file) {
        Keypoints3d table = new Keypoints3d();
        Tables.read(file, COLUMNS, row -> {
            int frame = row.count("frame");
            Side side = row.choice("hand", Side.class);
            Keypoint keypoint = row.choice("keypoint", Keypoint.class);
            if (!row.lacks("time")) {
                table.seconds.put(frame, row.number("time"));
            }
            if (row.lacks("x") && row.lacks("y") && row.lacks("z")) {
                return;
            }
            Vec3 point = new Vec3(row.number("x"), row.number("y"), row.number("z"));
            Vec3 earlier = table.put(frame, side, keypoint, point);
            if (earlier != null && !earlier.equals(point)) {
                throw row.problem("gives the " + side.label() + " " + keypoint.label() + " of frame " + frame
                        + " a second position");
            }
        });
        return table;
    }

    /** Returns the position that this replaces. */
    public @Nullable Vec3 put(int frame, Side side, Keypoint keypoint, Vec3 point) {
        @Nullable
        Vec3[] points = hands.computeIfAbsent(frame, _ -> new EnumMap<>(Side.class))
                .computeIfAbsent(side, _ -> new Vec3[Keypoint.COUNT]);
        Vec3 earlier = points[keypoint.ordinal()];
        points[keypoint.ordinal()] = point;
        return earlier;
    }

    public void put(int frame, Hand hand) {
        hands.computeIfAbsent(frame, _ -> new EnumMap<>(Side.class)).put(hand.side(), hand.keypoints());
    }

    /** From the optional {@code time} column: a sensor's own clock. */
    public OptionalDouble seconds(int frame) {
        Double time = seconds.get(frame);
        return time == null ? OptionalDouble.empty() : OptionalDouble.of(time);
    }

    /** Of a table with times. Rows without a position count too. */
    public double earliestTime() {
        return Collections.min(seconds.values());
    }

    /** The frames that have a hand, in order. */
    public NavigableSet<Integer> frames() {
        return Collections.unmodifiableNavigableSet(hands.navigableKeySet());
    }

    /** The keypoints that a hand has in a frame, in their usual order; none if it is absent. */
    public Map<Keypoint, Vec3> at(int frame, Side side) {
        @Nullable Vec3[] points = hands.getOrDefault(frame, Map.of()).get(side);
        Map<Keypoint, Vec3> known = new EnumMap<>(Keypoint.class);
        for (Keypoint keypoint : Keypoint.values()) {
            Vec3 point = points == null ? null : points[keypoint.ordinal()];
            if (point != null) {
                known.put(keypoint, point);
            }
        }
        return known;
    }

    public void write(Path file) throws IOException {
        try (TableWriter table = new TableWriter(file, COLUMNS)) {
            for (int frame : frames()) {
                for (Side side : Side.values()) {
                    for (Map.Entry<Keypoint, Vec3> point : at(frame, side).entrySet()) {
                        table.row(row(frame, side, point.getKey(), point.getValue()));
                    }
                }
            }
        }
    }

    public static List<String> row(int frame, Side side, Keypoint keypoint, Vec3 point) {
        return List.of(
                Integer.toString(frame),
                side.label(),
                keypoint.label(),
                Numbers.fixed(point.x(), 2),
                Numbers.fixed(point.y(), 2),
                Numbers.fixed(point.z(), 2));
    }
}

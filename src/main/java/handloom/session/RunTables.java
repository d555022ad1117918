package handloom.session;

import handloom.hand.HandShape;
import handloom.hand.Side;
import handloom.tracking.HandCalibration;
import handloom.tracking.TrackedHand;
import handloom.tracking.TrackerSettings;
import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables {@code runs}, {@code shapes}, {@code tracks} and {@code backlog}. A row of tracks holds up to 128 frames,
 * big-endian: for each hand its offset from {@code first} (1 byte), origin (1), views (2), shape (4) and 29 floats.
 */
final class RunTables {
    private static final int HAND_BYTES = 8 + Float.BYTES * StoredHand.VALUES;
    private static final List<TrackedHand.Origin> ORIGINS =
            List.of(TrackedHand.Origin.EXTRAPOLATION, TrackedHand.Origin.DETECTOR, TrackedHand.Origin.EDIT);

    private final Database database;
    private final Map<StoredHand.Sizing, Integer> shapeIds = new HashMap<>();

    RunTables(Database database) {
        this.database = database;
    }

    List<Run> read(int frameCount) throws SQLException {
        Map<Integer, StoredHand.Sizing> shapes = new HashMap<>();
        database.query("SELECT * FROM shapes", row -> {
            double[] proportions = new double[HandShape.PROPORTIONS];
            ByteBuffer.wrap(row.getBytes("proportions")).asDoubleBuffer().get(proportions);
            StoredHand.Sizing sizing = new StoredHand.Sizing(
                    new HandShape(row.getDouble("scale"), proportions), row.getDouble("mm_per_unit"));
            shapes.put(row.getInt("id"), sizing);
            shapeIds.put(sizing, row.getInt("id"));
        });
        Map<String, Run> runs = new LinkedHashMap<>();
        database.query("SELECT * FROM runs ORDER BY position", row -> {
            StoredHand.Sizing sizing = required(shapes.get(row.getInt("shape")), "shape");
            TrackerSettings settings = SessionStore.parse(row.getString("settings"), TrackerSettings.class);
            Stream.of(
                            settings.models(),
                            settings.preset(),
                            settings.detector(),
                            settings.weights(),
                            settings.ignoredCameras())
                    .forEach(value -> required(value, "setting"));
            HandCalibration.Stage stage = EditTable.constant(HandCalibration.Stage.class, row, "stage");
            Run run = Run.empty(row.getString("name"), row.getBoolean("imported"), settings, frameCount);
            runs.put(run.name(), run.with(new HandCalibration(sizing.shape(), sizing.mmPerUnit(), stage)));
        });
        database.query("SELECT * FROM tracks", row -> {
            Run run = required(runs.get(row.getString("run")), "run");
            Side side = EditTable.side(row);
            Lane lane = run.lane(side);
            runs.put(
                    run.name(),
                    run.with(
                            side,
                            row.getString("layer").equals("pinned")
                                    ? lane.withPinned(withChunk(lane.pinned(), row, shapes))
                                    : lane.withTracked(withChunk(lane.tracked(), row, shapes))));
        });
        database.query("SELECT * FROM backlog", row -> {
            Run run = required(runs.get(row.getString("run")), "run");
            Side side = EditTable.side(row);
            List<Span> spans = new ArrayList<>();
            for (ByteBuffer bytes = ByteBuffer.wrap(row.getBytes("spans")); bytes.hasRemaining(); ) {
                spans.add(new Span(
                        Objects.checkIndex(bytes.getInt(), frameCount),
                        Objects.checkIndex(bytes.getInt(), frameCount)));
            }
            runs.put(
                    run.name(),
                    run.with(
                            side,
                            run.lane(side).with(EditTable.constant(Work.class, row, "work"), FrameSet.of(spans))));
        });
        return List.copyOf(runs.values());
    }

    private static FrameMap<StoredHand> withChunk(
            FrameMap<StoredHand> hands, ResultSet row, Map<Integer, StoredHand.Sizing> shapes) throws SQLException {
        FrameMap<StoredHand>.Editor editor = hands.edit();
        int first = row.getInt("first");
        for (ByteBuffer bytes = ByteBuffer.wrap(row.getBytes("poses")); bytes.hasRemaining(); ) {
            int frame = first + bytes.get();
            TrackedHand.Origin origin = ORIGINS.get(bytes.get());
            int views = bytes.getChar();
            StoredHand.Sizing sizing = required(shapes.get(bytes.getInt()), "shape");
            float[] values = new float[StoredHand.VALUES];
            for (int i = 0; i < values.length; i++) {
                values[i] = bytes.getFloat();
            }
            editor.set(frame, new StoredHand(sizing, origin, views, values));
        }
        return editor.done();
    }

    private static <T> T required(@Nullable T value, String what) {
        return Objects.requireNonNull(value, "a " + what + " is missing");
    }

    void write(List<Run> before, List<Run> after) throws SQLException {
        Map<String, Run> old = before.stream().collect(Collectors.toMap(Run::name, run -> run));
        database.execute("DELETE FROM runs");
        int position = 0;
        for (Run run : after) {
            HandCalibration calibration = run.calibration();
            database.execute(
                    "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?)",
                    run.name(),
                    position++,
                    SessionStore.json(run.settings()),
                    shapeId(new StoredHand.Sizing(calibration.shape(), calibration.mmPerUnit())),
                    calibration.stage().name().toLowerCase(Locale.ROOT),
                    run.imported());
            Run saved = old.remove(run.name());
            for (Side side : Side.values()) {
                Lane lane = run.lane(side);
                write(
                        run.name(),
                        side,
                        saved == null ? Lane.empty(lane.tracked().frameCount()) : saved.lane(side),
                        lane);
            }
        }
        for (String removed : old.keySet()) {
            database.execute("DELETE FROM tracks WHERE run = ?", removed);
            database.execute("DELETE FROM backlog WHERE run = ?", removed);
        }
    }

    private void write(String run, Side side, Lane before, Lane after) throws SQLException {
        write(run, side, "tracked", before.tracked(), after.tracked());
        write(run, side, "pinned", before.pinned(), after.pinned());
        for (Work work : Work.values()) {
            if (!before.waiting(work).equals(after.waiting(work))) {
                List<Span> spans = after.waiting(work).spans();
                ByteBuffer bytes = ByteBuffer.allocate(2 * Integer.BYTES * spans.size());
                spans.forEach(span -> bytes.putInt(span.first()).putInt(span.last()));
                database.execute(
                        "REPLACE INTO backlog VALUES (?, ?, ?, ?)",
                        run,
                        side.label(),
                        work.name().toLowerCase(Locale.ROOT),
                        bytes.array());
            }
        }
    }

    private void write(String run, Side side, String layer, FrameMap<StoredHand> before, FrameMap<StoredHand> after)
            throws SQLException {
        for (int index : before.differences(after)
                .frames()
                .map(frame -> frame / FrameMap.CHUNK)
                .distinct()
                .toArray()) {
            Span span = after.chunkSpan(index);
            ByteBuffer bytes = ByteBuffer.allocate(HAND_BYTES * span.size());
            for (int frame = span.first(); frame <= span.last(); frame++) {
                StoredHand hand = after.get(frame);
                if (hand != null) {
                    bytes.put((byte) (frame - span.first()))
                            .put((byte) ORIGINS.indexOf(hand.origin()))
                            .putChar((char) hand.views())
                            .putInt(shapeId(hand.sizing()));
                    for (float value : hand.values()) {
                        bytes.putFloat(value);
                    }
                }
            }
            database.execute(
                    "REPLACE INTO tracks VALUES (?, ?, ?, ?, ?)",
                    run,
                    side.label(),
                    layer,
                    span.first(),
                    Arrays.copyOf(bytes.array(), bytes.position()));
        }
    }

    private int shapeId(StoredHand.Sizing sizing) throws SQLException {
        Integer id = shapeIds.get(sizing);
        if (id == null) {
            ByteBuffer proportions = ByteBuffer.allocate(Double.BYTES * HandShape.PROPORTIONS);
            proportions.asDoubleBuffer().put(sizing.shape().proportions());
            database.execute(
                    "INSERT INTO shapes VALUES (NULL, ?, ?, ?)",
                    sizing.mmPerUnit(),
                    sizing.shape().scale(),
                    proportions.array());
            id = Integer.valueOf(database.text("SELECT last_insert_rowid()"));
            shapeIds.put(sizing, id);
        }
        return id;
    }

    /** After a failed save, in which the newest shapes may have been rolled back. */
    void forgetShapes() {
        shapeIds.clear();
    }
}

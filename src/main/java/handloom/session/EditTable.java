package handloom.session;

import handloom.geometry.Box;
import handloom.geometry.Rig;
import handloom.geometry.Vec2;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The table {@code edits}: a row for each box, pin and marked span. */
final class EditTable {
    private EditTable() {}

    static Edits read(Database database, Rig rig, int frameCount) throws SQLException {
        EditsDraft points = new EditsDraft(Edits.none(frameCount));
        Map<Edit.Mark, List<Span>> spans = new HashMap<>();
        database.query("SELECT * FROM edits", row -> {
            Edit edit = edit(row);
            EditCheck.inRecording(edit, rig, frameCount);
            if (edit instanceof Edit.Mark mark) {
                spans.computeIfAbsent(Edits.kind(mark), _ -> new ArrayList<>()).add(mark.span());
            } else {
                points.put(edit);
            }
        });
        Map<Edit.Mark, FrameSet> marks = new HashMap<>();
        spans.forEach((kind, list) -> marks.put(kind, FrameSet.of(list)));
        return new Edits(points.done().points(), marks);
    }

    static void write(Database database, Edits before, Edits after) throws SQLException {
        for (Span span : before.points().differences(after.points()).spans()) {
            database.execute(
                    "DELETE FROM edits WHERE kind IN ('box', 'pin') AND first BETWEEN ? AND ?",
                    span.first(),
                    span.last());
            for (int frame = span.first(); frame <= span.last(); frame++) {
                for (Edit point : after.pointsAt(frame)) {
                    insert(database, point);
                }
            }
        }
        if (!before.marks().equals(after.marks())) {
            database.execute(
                    "DELETE FROM edits WHERE kind IN ('absent', 'hidden', 'interpolated', 'approved', 'swapped', 'discarded')");
            for (Map.Entry<Edit.Mark, FrameSet> entry : after.marks().entrySet()) {
                for (Span span : entry.getValue().spans()) {
                    insert(database, entry.getKey().over(span));
                }
            }
        }
    }

    private static void insert(Database database, Edit edit) throws SQLException {
        String kind = edit.getClass().getSimpleName().toLowerCase(Locale.ROOT);
        String keypoint = null;
        Double[] place = new Double[4];
        if (edit instanceof Edit.DrawnBox drawn) {
            kind = "box";
            place = new Double[] {
                drawn.box().x0(),
                drawn.box().y0(),
                drawn.box().x1(),
                drawn.box().y1()
            };
        } else if (edit instanceof Edit.Pin pin) {
            keypoint = pin.keypoint().label();
            place[0] = pin.pixel().x();
            place[1] = pin.pixel().y();
        }
        database.execute(
                "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                kind,
                edit instanceof Edit.OfHand ofHand ? ofHand.side().label() : null,
                edit instanceof Edit.InView inView ? inView.camera() : null,
                edit.span().first(),
                edit.span().last(),
                keypoint,
                place[0],
                place[1],
                place[2],
                place[3]);
    }

    private static Edit edit(ResultSet row) throws SQLException {
        Span span = new Span(row.getInt("first"), row.getInt("last"));
        int camera = row.getInt("camera");
        Box box = new Box(row.getDouble("x0"), row.getDouble("y0"), row.getDouble("x1"), row.getDouble("y1"));
        String kind = row.getString("kind");
        return switch (kind) {
            case "box" -> new Edit.DrawnBox(span.first(), camera, side(row), box);
            case "pin" ->
                new Edit.Pin(
                        span.first(),
                        camera,
                        side(row),
                        constant(Keypoint.class, row, "keypoint"),
                        new Vec2(box.x0(), box.y0()));
            case "absent" -> new Edit.Absent(side(row), span);
            case "hidden" -> new Edit.Hidden(side(row), camera, span);
            case "interpolated" -> new Edit.Interpolated(side(row), camera, span);
            case "approved" -> new Edit.Approved(side(row), span);
            case "swapped" -> new Edit.Swapped(span);
            case "discarded" -> new Edit.Discarded(span);
            default -> throw new SQLException("an edit of the unknown kind '" + kind + "'");
        };
    }

    static Side side(ResultSet row) throws SQLException {
        return constant(Side.class, row, "hand");
    }

    static <E extends Enum<E>> E constant(Class<E> type, ResultSet row, String column) throws SQLException {
        return Enum.valueOf(type, row.getString(column).toUpperCase(Locale.ROOT));
    }
}

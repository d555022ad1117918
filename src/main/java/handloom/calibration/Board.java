package handloom.calibration;

import handloom.BadInputException;
import handloom.geometry.Rigid;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A calibration board. Its frame has x across, y down and z into the paper, from the first inner corner.
 *
 * @param across inner corners, one fewer than squares
 */
public record Board(Kind kind, int across, int down, double squareMm) {
    public static final int MIN_CORNERS = 3;
    public static final int MAX_CORNERS = 40;

    private static final Pattern TEXT = Pattern.compile(
            "(chessboard|charuco):(\\d{1,4})[x×](\\d{1,4}):(\\d*[.,]?\\d+)(?:mm)?", Pattern.CASE_INSENSITIVE);

    /** A chessboard must be seen whole; the markers of a ChArUco board identify any part of it. */
    public enum Kind {
        CHESSBOARD,
        CHARUCO
    }

    public Board {
        if (Math.min(across, down) < MIN_CORNERS || Math.max(across, down) > MAX_CORNERS) {
            throw new BadInputException("a board has " + MIN_CORNERS + " to " + MAX_CORNERS
                    + " inner corners each way, not " + across + "x" + down);
        }
        if (!(squareMm >= 1 && squareMm <= 1000)) {
            throw new BadInputException("a board's squares measure 1 to 1000 millimetres, not " + squareMm);
        }
    }

    /** From text such as {@code chessboard:9x6:24.23}. */
    public static Board parse(String text) {
        Matcher parts = TEXT.matcher(text.replaceAll("\\s", ""));
        if (!parts.matches()) {
            throw new BadInputException(
                    "'" + text
                            + "' is not a board: give chessboard or charuco, the inner corners and the square's side in mm, as in chessboard:9x6:24.23");
        }
        return new Board(
                Kind.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
                Integer.parseInt(parts.group(2)),
                Integer.parseInt(parts.group(3)),
                Double.parseDouble(parts.group(4).replace(',', '.')));
    }

    /** As {@link #parse} reads it. */
    public String text() {
        return kind.name().toLowerCase(Locale.ROOT) + ":" + across + "x" + down + ":"
                + java.math.BigDecimal.valueOf(squareMm).stripTrailingZeros().toPlainString();
    }

    int corners() {
        return across * down;
    }

    /** Corners count row by row. */
    Vec3 corner(int id) {
        int row = id / across;
        return new Vec3(id % across * squareMm, row * squareMm, 0);
    }

    /** The turns after which the board's corners lie as before, which a detector cannot tell apart. */
    List<Rigid> symmetries() {
        int count = kind == Kind.CHARUCO ? 1 : across == down ? 4 : 2;
        Vec3 centre = corner(corners() - 1).times(0.5);
        return IntStream.range(0, count)
                .mapToObj(i -> Rotation.about(Vec3.Z, 2 * Math.PI * i / count))
                .map(turn -> new Rigid(turn, centre.minus(turn.apply(centre))))
                .toList();
    }
}

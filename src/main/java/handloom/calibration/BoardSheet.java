package handloom.calibration;

import handloom.BadInputException;
import handloom.geometry.Box;
import handloom.geometry.Vec2;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.opencv.core.Mat;

/** A board to print, as an SVG drawing whose unit is the millimetre. */
public final class BoardSheet {
    // Detectors need white round the board; the caption and the ruler go below that.
    private static final double MARGIN_MM = 12;
    private static final double FOOT_MM = 10;
    private static final double RULER_MM = 100;
    private static final double NARROWEST_MM = 180;

    // Four bits each way and a black border.
    private static final int MARKER_CELLS = 6;

    private final Board board;

    public BoardSheet(Board board) {
        this.board = board;
    }

    public double widthMm() {
        return Math.max(NARROWEST_MM, (board.across() + 1) * board.squareMm() + 2 * MARGIN_MM);
    }

    public double heightMm() {
        return (board.down() + 1) * board.squareMm() + 2 * MARGIN_MM + FOOT_MM;
    }

    /** What to tell whoever prints it. */
    public String advice() {
        return String.format(
                Locale.ROOT,
                "The sheet measures %.0f x %.0f mm. Print it at 100%%, check its ruler, and fix it to something flat.",
                widthMm(),
                heightMm());
    }

    /** The black parts of the board, in millimetres from the sheet's top left corner. */
    public List<Box> ink() {
        List<Box> ink = new ArrayList<>();
        double side = board.squareMm();
        double left = (widthMm() - (board.across() + 1) * side) / 2;
        int marker = 0;
        for (int row = 0; row <= board.down(); row++) {
            for (int column = 0; column <= board.across(); column++) {
                Vec2 corner = new Vec2(left + column * side, MARGIN_MM + row * side);
                if ((row + column) % 2 == 0) {
                    ink.add(square(corner, side));
                } else if (board.kind() == Board.Kind.CHARUCO) {
                    addMarker(marker++, corner, ink);
                }
            }
        }
        return ink;
    }

    public void write(Path file) {
        if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
            throw new BadInputException(file, "a board is drawn as SVG, so the name must end in .svg");
        }
        try {
            Files.writeString(file, svg());
        } catch (IOException e) {
            throw new BadInputException(file, "cannot be written", e);
        }
    }

    private void addMarker(int id, Vec2 squareCorner, List<Box> ink) {
        double cell = CharucoFinder.MARKER_SHARE * board.squareMm() / MARKER_CELLS;
        double inset = (1 - CharucoFinder.MARKER_SHARE) * board.squareMm() / 2;
        try (OpenCv cv = new OpenCv()) {
            Mat cells = cv.empty();
            cv.dictionary(CharucoFinder.DICTIONARIES.getFirst()).generateImageMarker(id, MARKER_CELLS, cells);
            for (int y = 0; y < MARKER_CELLS; y++) {
                for (int x = 0; x < MARKER_CELLS; x++) {
                    if (cells.get(y, x)[0] == 0) {
                        ink.add(square(squareCorner.plus(new Vec2(inset + x * cell, inset + y * cell)), cell));
                    }
                }
            }
        }
    }

    private static Box square(Vec2 corner, double side) {
        return new Box(corner.x(), corner.y(), corner.x() + side, corner.y() + side);
    }

    /** All squares go in one path, since separate ones show hairlines where they meet. */
    private String svg() {
        String squares = ink().stream()
                .map(box -> String.format(
                        Locale.ROOT, "M%.4f %.4fH%.4fV%.4fH%1$.4fZ", box.x0(), box.y0(), box.x1(), box.y1()))
                .collect(Collectors.joining("\n"));
        return String.format(
                Locale.ROOT,
                """
                <svg xmlns="http://www.w3.org/2000/svg" width="%1$.3fmm" height="%2$.3fmm" viewBox="0 0 %1$.3f %2$.3f" stroke="none">
                <style>@page { size: %1$.3fmm %2$.3fmm; margin: 0 }</style>
                <rect width="100%%" height="100%%" fill="white"/>
                <path d="%3$s"/>
                <g transform="translate(%4$.0f %5$.3f)" font-family="sans-serif" font-size="3">
                <path d="M0 -2V0H%6$.0fV-2" fill="none" stroke="black" stroke-width="0.2"/>
                <text x="2" y="-1">%6$.0f mm</text>
                <text x="%7$.0f" y="0">%8$s</text>
                </g>
                </svg>
                """,
                widthMm(),
                heightMm(),
                squares,
                MARGIN_MM,
                heightMm() - FOOT_MM + 2,
                RULER_MM,
                RULER_MM + 5,
                board.text());
    }
}

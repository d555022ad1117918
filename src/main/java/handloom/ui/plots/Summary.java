package handloom.ui.plots;

import handloom.session.Span;
import java.util.OptionalInt;

/** The least and the greatest value of each line in each column of frames, so that no spike is lost at any zoom. */
final class Summary {
    private final Span span;
    private final int columns;
    private final Extremes lows;
    private final Extremes highs;

    /** One kind of extreme, by line and column, and the frames that have them. */
    static final class Extremes {
        private final float[][] values;
        private final int[][] frames;
        private final int sign;

        private Extremes(int lines, int columns, int sign) {
            values = new float[lines][columns];
            frames = new int[lines][columns];
            this.sign = sign;
        }

        private void find(int line, int column, float[] all, int from, int to) {
            float best = Float.NaN;
            for (int frame = from; frame < to; frame++) {
                if (Float.isNaN(best) || sign * all[frame] > sign * best) {
                    best = all[frame];
                    frames[line][column] = frame;
                }
            }
            values[line][column] = best;
        }

        /** NaN where the column has no value. */
        float at(int line, int column) {
            return values[line][column];
        }

        /** The frame with the most extreme value of any line in some columns, if they have a value. */
        OptionalInt frame(int firstColumn, int lastColumn) {
            OptionalInt found = OptionalInt.empty();
            float best = Float.NEGATIVE_INFINITY;
            for (int line = 0; line < values.length; line++) {
                for (int column = Math.max(0, firstColumn);
                        column <= Math.min(values[line].length - 1, lastColumn);
                        column++) {
                    if (sign * values[line][column] > best) {
                        best = sign * values[line][column];
                        found = OptionalInt.of(frames[line][column]);
                    }
                }
            }
            return found;
        }

        /** The most extreme value of all, or the given one if that is more so. */
        double beyond(double value) {
            double best = value;
            for (float[] line : values) {
                for (float one : line) {
                    best = sign * one > sign * best ? one : best;
                }
            }
            return best;
        }
    }

    Summary(float[][] values, Span span, int columns) {
        this.span = span;
        this.columns = columns;
        lows = new Extremes(values.length, columns, -1);
        highs = new Extremes(values.length, columns, 1);
        for (int line = 0; line < values.length; line++) {
            for (int column = 0; column < columns; column++) {
                lows.find(line, column, values[line], start(column), start(column + 1));
                highs.find(line, column, values[line], start(column), start(column + 1));
            }
        }
    }

    Span span() {
        return span;
    }

    int columns() {
        return columns;
    }

    Extremes lows() {
        return lows;
    }

    Extremes highs() {
        return highs;
    }

    /** The first frame of a column. */
    int start(int column) {
        return span.first() + (int) ((long) column * span.size() / columns);
    }

    int columnOf(int frame) {
        return (int) (((frame - span.first() + 1L) * columns - 1) / span.size());
    }
}

package handloom.formats.labels;

import handloom.session.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What goes into an export, and how.
 *
 * @param range null for all frames
 * @param stride every so many frames, counted from the start of the range
 * @param cameras by name; empty for all
 * @param images whether to write images where the format can do without
 * @param fixedMargin for {@code mhp}: the paper's 30 pixels round a box, not the released files' margin
 * @param overwrite whether the user agreed to replace what is there
 */
public record ExportOptions(
        @Nullable Span range,
        int stride,
        List<String> cameras,
        boolean approvedOnly,
        BoxShape shape,
        boolean images,
        Split split,
        long seed,
        boolean undistort,
        boolean fixedMargin,
        boolean overwrite) {
    public static final ExportOptions DEFAULT =
            new ExportOptions(null, 1, List.of(), false, BoxShape.TIGHT, false, Split.NONE, 0, false, false, false);

    public ExportOptions overwriting() {
        return new ExportOptions(
                range, stride, cameras, approvedOnly, shape, images, split, seed, undistort, fixedMargin, true);
    }

    /** Options that only some formats take. */
    public enum Choice {
        CAMERAS,
        BOX_SHAPE,
        IMAGES,
        SPLIT,
        UNDISTORT,
        FIXED_MARGIN
    }

    /** What stands for a hand in an image. */
    public enum BoxShape {
        /** The rectangle round the hand's outline. */
        TIGHT,
        /** MEgATrack's box: the square round the smallest circle that holds the keypoints. */
        SQUARE,
        /** That square and, in formats with room for it, the circle itself. */
        CIRCLE
    }

    /** How frames are dealt 80 to 20 for training and validation. */
    public enum Split {
        NONE,
        /** Whole stretches of time, which keeps near-identical frames on one side. */
        BLOCKS,
        /** Frame by frame, as the MHP paper did. */
        SHUFFLE
    }
}

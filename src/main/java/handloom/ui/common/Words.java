package handloom.ui.common;

import java.util.concurrent.CompletionException;

import handloom.BadInputException;
import handloom.hand.Side;
/** Phrases that several panes use. */
public final class Words {
    static final String UNEXPECTED = "Unexpected failure: ";

    private Words() {}

    /** "Left" or "Right". */
    public static String title(Side side) {
        return side == Side.LEFT ? "Left" : "Right";
    }

    /** "frame 3" or "frames 3–9". */
    public static String frames(Span span) {
        return span.first() == span.last() ? "frame " + span.first() : "frames " + span.first() + "–" + span.last();
    }

    /** The line to show for a failure: bad input speaks for itself. */
    public static String of(Throwable failure) {
        Throwable cause = failure;
        while (cause instanceof CompletionException && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return cause instanceof BadInputException ? String.valueOf(cause.getMessage()) : UNEXPECTED + cause;
    }
}

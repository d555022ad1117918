package handloom.ui.common;

import handloom.BadInputException;
import handloom.session.Edit;
import java.util.Locale;
import java.util.concurrent.CompletionException;

/** Phrases that several panes use. */
public final class Words {
    static final String UNEXPECTED = "Unexpected failure: ";

    private Words() {}

    /** With its first letter in upper case. */
    public static String capitalised(String text) {
        return text.isEmpty() ? text : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    /** As in "1 frame" or "2 frames". */
    public static String count(int number, String one, String many) {
        return number + " " + (number == 1 ? one : many);
    }

    /** What an edit is called where it is shown, such as "Drawn box" or "Absent". */
    public static String kind(Edit edit) {
        return switch (edit) {
            case Edit.Pin _ -> "Pinned keypoint";
            case Edit.DrawnBox _ -> "Drawn box";
            case Edit.Mark _ -> edit.getClass().getSimpleName();
        };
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

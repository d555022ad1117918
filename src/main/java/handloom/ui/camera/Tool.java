package handloom.ui.camera;

import javafx.scene.Cursor;
import org.jspecify.annotations.Nullable;

/** A use of the primary mouse button in a view. */
public interface Tool {
    /** What a press here would start, or null to leave it to the next tool. Also asked on hover, so it changes nothing. */
    @Nullable
    Gesture at(Pointer pointer);

    /** One press, drag and release. */
    interface Gesture {
        Cursor cursor();

        /** Shows what a press would do, while the mouse hovers. */
        default void hint(Sketch sketch) {}

        /** The mouse has moved far enough for this to be no click. */
        void drag(Pointer pointer);

        void release(Pointer pointer);

        /** The button came up where it went down. */
        void click();

        void cancel();
    }
}

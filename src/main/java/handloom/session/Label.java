package handloom.session;

import handloom.geometry.Box;
import handloom.hand.Hand;
import handloom.hand.Side;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One hand in one picture.
 *
 * @param camera its position in the rig
 * @param hand the 3D hand in that frame, where there is one
 */
public record Label(
        int camera,
        Side side,
        Box box,
        Source source,
        @Nullable Hand hand) {
    /** Where the box comes from. */
    public enum Source {
        DRAWN,
        TRACKED,
        INTERPOLATED;

        /** The name in files. */
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}

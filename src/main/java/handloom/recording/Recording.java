package handloom.recording;

import handloom.geometry.Rig;
import handloom.image.Image;
import handloom.image.Raster;
import handloom.image.View;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Synchronised frames from a rig. Safe for several threads; never writes to its files. */
public interface Recording extends AutoCloseable {
    /** The cameras, in the units of their calibration. */
    Rig rig();

    int frameCount();

    double framesPerSecond();

    /**
     * The picture of a camera, the same however it was reached, or null where that camera has none. Blocks while it is
     * decoded; reading on in either direction is fast.
     */
    @Nullable
    Raster raster(int frame, int camera);

    /** The same picture in grey, or in red, green and blue. */
    default @Nullable Image image(int frame, int camera) {
        return image(frame, camera, byte[]::new);
    }

    /** The same, with the colours in an array from {@code memory} if they have to be worked out. */
    default @Nullable Image image(int frame, int camera, IntFunction<byte[]> memory) {
        Raster raster = raster(frame, camera);
        return raster == null ? null : PixelConverter.image(raster, memory);
    }

    /** A frame's position among the pictures of that camera's own video or folder, or -1 where it has none. */
    default int picture(int frame, int camera) {
        return frame;
    }

    /** When a camera took its picture of a frame, on a clock that all cameras share. */
    default double seconds(int frame, int camera) {
        return frame / framesPerSecond();
    }

    /** The video or image folder that a camera is read from, if any. */
    default @Nullable Path footage(int camera) {
        return null;
    }

    /** The picture's own file, if it has one. */
    default @Nullable Path imageFile(int frame, int camera) {
        return null;
    }

    /** One-line remarks for the user, such as that the lens is assumed. */
    default List<String> notices() {
        return List.of();
    }

    /** False for unrelated stills, between which nothing is carried over. */
    default boolean continuous() {
        return true;
    }

    /** The cameras that have both a picture and a pose in a frame. */
    default List<View> views(int frame) {
        return View.all(rig().at(frame), camera -> raster(frame, camera));
    }

    /** The same for a reader that keeps nothing, so that the memory can serve again. */
    default Loan borrow(int frame) {
        return new Loan(views(frame), () -> {});
    }

    @Override
    void close();
}

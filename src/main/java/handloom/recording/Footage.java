package handloom.recording;

import handloom.image.Raster;
import java.nio.file.Path;
import java.util.function.IntFunction;

/** The pictures of one video or image folder, counted from 0 in the order in which they are shown. */
public interface Footage {
    /** The video or the folder. */
    Path path();

    int count();

    /** Of the first picture, as displayed. */
    int width();

    int height();

    /** The latest picture, up to the given one, at which decoding can begin. */
    int entryPoint(int picture);

    /** The most memory that a picture takes. */
    default long pictureBytes() {
        return 3L * width() * height();
    }

    /** A decoder that puts its pictures into arrays from {@code memory}, which may have any content, on at most so many threads. */
    Decoder newDecoder(IntFunction<byte[]> memory, int threads);

    /** Decodes for one thread at a time, and is fastest when each call asks for the next picture. */
    interface Decoder extends AutoCloseable {
        Raster decode(int picture);

        @Override
        void close();
    }
}

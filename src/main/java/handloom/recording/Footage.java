package handloom.recording;

import handloom.image.Image;
import java.nio.file.Path;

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

    Decoder newDecoder();

    /** Decodes for one thread at a time, and is fastest when each call asks for the next picture. */
    interface Decoder extends AutoCloseable {
        Image decode(int picture);

        @Override
        void close();
    }
}

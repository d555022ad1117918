package handloom.recording;

import handloom.image.Image;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** The pictures of a video file. */
public final class VideoFootage implements Footage {
    private final Path file;
    private final VideoIndex index;
    private final int usedBits;
    private final int width;
    private final int height;

    public VideoFootage(Path file) {
        this.file = file;
        index = IndexCache.USERS.of(file);
        try (VideoDecoder decoder = new VideoDecoder(file, index, 0);
                PixelConverter converter = new PixelConverter()) {
            AVFrame raw = decoder.raw(0);
            int bits = PixelConverter.usedBits(raw);
            Image first = converter.convert(raw, bits);
            width = first.width();
            height = first.height();
            usedBits = bits == 0
                    ? 0
                    : Math.max(
                            bits,
                            PixelConverter.usedBits(decoder.raw(index.clock().ticks().length / 2)));
        }
    }

    @Override
    public Path path() {
        return file;
    }

    @Override
    public int count() {
        return clock().ticks().length;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    public Clock clock() {
        return index.clock();
    }

    @Override
    public int entryPoint(int picture) {
        return index.keys().get(index.keyBefore(picture)).firstPicture();
    }

    @Override
    public Decoder newDecoder() {
        return new VideoDecoder(file, index, usedBits);
    }
}

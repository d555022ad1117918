package handloom.recording;

import handloom.image.Raster;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** The pictures of a video file. */
public final class VideoFootage implements Footage {
    private final Path file;
    private final VideoIndex index;
    private final int usedBits;
    private final int width;
    private final int height;
    private final boolean planar;

    public VideoFootage(Path file) {
        this.file = file;
        index = IndexCache.USERS.of(file);
        try (VideoDecoder decoder = new VideoDecoder(file, index, 0, byte[]::new, 1);
                PixelConverter converter = new PixelConverter()) {
            AVFrame raw = decoder.raw(0);
            int bits = PixelConverter.usedBits(raw);
            Raster first = converter.raster(raw, bits);
            width = first.width();
            height = first.height();
            planar = PixelConverter.keepsPlanes(raw);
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
    public long pictureBytes() {
        return planar ? 3L * width * height / 2 : Footage.super.pictureBytes();
    }

    @Override
    public Decoder newDecoder(IntFunction<byte[]> memory, int threads) {
        return new VideoDecoder(file, index, usedBits, memory, threads);
    }
}
